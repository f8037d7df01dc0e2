/* What the C programs share. Each is run as PROGRAM PATTERN COUNT. */
#ifndef BENCH_PATTERNS_H
#define BENCH_PATTERNS_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NOINLINE __attribute__((noinline))

struct pattern {
    const char *name;
    void (*run)(long count);
};

/* Keeps the optimiser from removing an allocation, or making a tail call of the call before. */
static inline void *keep(void *block)
{
    __asm__ __volatile__("" : : "r"(block) : "memory");
    return block;
}

static inline uint32_t next_random(void)
{
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(state >> 33);
}

/* Allocates through a call stack that spells `path` in base 4, so each path has its own. */
static NOINLINE __attribute__((unused)) void *allocate_by_path(unsigned long path, int digits)
{
    void *block;
    if (digits == 0)
        return keep(malloc(24 + path));
        /* The comments differ so that the compiler cannot merge the calls. */
#define CALL_SITE(digit)                                \
    case digit:                                         \
        block = allocate_by_path(path / 4, digits - 1); \
        __asm__ __volatile__("/* " #digit " */");       \
        return block;
    switch (path % 4) {
        CALL_SITE(0)
        CALL_SITE(1)
        CALL_SITE(2)
        CALL_SITE(3)
    }
    return NULL;
}

static inline int run_pattern(const struct pattern *patterns, int argc, char **argv)
{
    for (; argc == 3 && patterns->name; patterns++) {
        if (strcmp(patterns->name, argv[1]) == 0) {
            patterns->run(atol(argv[2]));
            return 0;
        }
    }
    fprintf(stderr, "usage: %s PATTERN COUNT\n", argv[0]);
    return 2;
}

#endif
