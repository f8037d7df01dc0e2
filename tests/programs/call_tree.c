/* A call tree for comparing with Massif: distinct sizes, nothing inlined, no reuse of blocks. */
#include "support.h"

static void *blocks[16];
static int count;

FRAME void *checked_malloc(size_t size) { return malloc(size); }
FRAME void *new_buffer(size_t size) { return checked_malloc(size); }
FRAME void *new_cache(size_t size) { return calloc(1, size); }
FRAME void *tiny(void) { return malloc(301); }
FRAME void *grow(void *block, size_t size) { return realloc(block, size); }

/* Keeps one of two blocks, since Massif also lists sites that hold nothing. */
FRAME void *seed(void)
{
    void *block = NULL;
    for (volatile int i = 0; i < 2; i++)
        block = malloc(100);
    return block;
}

FRAME void parse(size_t size)
{
    blocks[count++] = new_buffer(size);
    blocks[count++] = checked_malloc(size / 3);
}

FRAME void load(void)
{
    parse(100001);
    blocks[count++] = new_cache(70007);
    parse(20002);
}

int main(void)
{
    load();
    parse(9009);
    blocks[count++] = tiny();
    blocks[count++] = grow(seed(), 50005);
    while (count > 0)
        free(blocks[--count]);
    return 0;
}
