/* Patterns of allocation, each hard on a different part of a recorder. */
#include <sys/mman.h>

#include "patterns.h"

enum { SLOTS = 4096, PAGE_B = 4096 };

static void *slots[SLOTS];

static NOINLINE void *wrapped_malloc(size_t size) { return keep(malloc(size)); }

/* The block is allocated `calls` calls below the caller. */
static NOINLINE void *descend(int calls, size_t size)
{
    return keep(calls > 2 ? descend(calls - 1, size) : wrapped_malloc(size));
}

static NOINLINE void replace_block(int calls)
{
    uint32_t random = next_random();
    free(slots[random % SLOTS]);
    slots[random % SLOTS] = descend(calls, 16 + random / SLOTS % 512);
}

static void churn(long count)
{
    while (count-- > 0)
        replace_block(10); /* 13 with this function, replace_block and main */
}

static void deep(long count)
{
    while (count-- > 0)
        replace_block(150 + (int)(next_random() % 40));
}

static void resize(long count)
{
    while (count-- > 0) {
        uint32_t random = next_random();
        slots[random % SLOTS] = realloc(slots[random % SLOTS], 16 + random / SLOTS % 2048);
    }
}

static void live(long count)
{
    void **blocks = keep(malloc(count * sizeof *blocks));
    for (long i = 0; i < count; i++)
        blocks[i] = malloc(8 + i % 16);
    /* Out of order: 7919 is a prime that divides none of the counts used. */
    for (long i = 0; i < count; i++)
        free(blocks[i * 7919 % count]);
    free(blocks);
}

static void stacks(long count)
{
    void **blocks = keep(malloc(count * sizeof *blocks));
    for (long i = 0; i < count; i++)
        blocks[i] = allocate_by_path(i, 10);
    for (long i = 0; i < count; i++)
        free(blocks[i]);
    free(blocks);
}

static void mappings(long count)
{
    enum { MAPPINGS = 256 };
    static size_t sizes[MAPPINGS];
    while (count-- > 0) {
        uint32_t slot = next_random() % MAPPINGS;
        if (slots[slot])
            munmap(slots[slot], sizes[slot]);
        sizes[slot] = (size_t)PAGE_B * (1 + next_random() % 64);
        slots[slot] =
            mmap(NULL, sizes[slot], PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    }
}

int main(int argc, char **argv)
{
    static const struct pattern patterns[] = {
        {"churn", churn},   {"deep", deep},     {"realloc", resize}, {"live", live},
        {"stacks", stacks}, {"mmap", mappings}, {NULL, NULL},
    };
    return run_pattern(patterns, argc, argv);
}
