/* What the test programs share. Nothing here allocates, so a program's figures are its own. */
#ifndef TEST_PROGRAM_SUPPORT_H
#define TEST_PROGRAM_SUPPORT_H

#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <valgrind/memmark.h>

/* A function that keeps its own frame and name: not inlined, cloned or merged with its twin. */
#ifdef __clang__
#define FRAME static __attribute__((noinline))
#else
#define FRAME static __attribute__((noipa))
#endif

#define INLINED static inline __attribute__((always_inline))

#define SAY(...)                                                    \
    do {                                                            \
        char said[4096];                                            \
        int said_length = snprintf(said, sizeof said, __VA_ARGS__); \
        if (write(STDOUT_FILENO, said, said_length) < 0)            \
            _exit(98);                                              \
    } while (0)

#define CHECK(condition) check_at(!!(condition), __LINE__, #condition)

static inline void check_at(int holds, int line, const char *condition)
{
    if (!holds) {
        SAY("line %d: not true: %s\n", line, condition);
        _exit(99);
    }
}

/* Hides a block from the optimiser, which may otherwise drop its allocation. */
INLINED void *keep(void *block)
{
    __asm__ __volatile__("" : "+r"(block) : : "memory");
    return block;
}

static inline int is(const char *text, const char *other) { return strcmp(text, other) == 0; }

/* Tells the test that this point is reached, and waits for its line or the end of input. */
static inline void meet_test(const char *point)
{
    char byte = 0;
    SAY("%s\n", point);
    while (byte != '\n' && read(STDIN_FILENO, &byte, 1) == 1) {
    }
}

#endif
