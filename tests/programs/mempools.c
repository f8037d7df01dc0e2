/* Valgrind's pool requests, and custom blocks inside and outside a heap block. */
#include "support.h"

static char outside[100000];

FRAME char *make_arena(void) { return malloc(16000000); }
FRAME void from_pool(char *pool, char *at, size_t size) { VALGRIND_MEMPOOL_ALLOC(pool, at, size); }
FRAME void custom_block(char *at, size_t size) { VALGRIND_MALLOCLIKE_BLOCK(at, size, 0, 0); }

FRAME void use_pool(char *arena)
{
    char *pool = arena;
    VALGRIND_CREATE_MEMPOOL(pool, 0, 0);
    for (size_t i = 0; i < 5; i++)
        from_pool(pool, arena + i * 100000, 10000);
    VALGRIND_MEMMARK("pool filled");
    VALGRIND_MEMPOOL_FREE(pool, arena);
    VALGRIND_MEMMARK("one freed");
    VALGRIND_MEMPOOL_CHANGE(pool, arena + 100000, arena + 150000, 25000);
    VALGRIND_MEMMARK("one changed");
    VALGRIND_MOVE_MEMPOOL(pool, pool + 1);
    VALGRIND_MEMPOOL_TRIM(pool + 1, arena, 304000);
    VALGRIND_MEMMARK("trimmed");
    VALGRIND_DESTROY_MEMPOOL(pool + 1);
    VALGRIND_MEMMARK("destroyed");
}

FRAME void use_custom_blocks(char *arena)
{
    custom_block(arena, 1000000);
    custom_block(arena + 8000000, 2000000);
    custom_block(outside, 30000);
    VALGRIND_MEMMARK("custom");
    VALGRIND_RESIZEINPLACE_BLOCK(arena + 8000000, 2000000, 2500000, 0);
    VALGRIND_RESIZEINPLACE_BLOCK(outside, 30000, 70000, 0);
    VALGRIND_MEMMARK("resized");
    VALGRIND_FREELIKE_BLOCK(arena, 0);
    VALGRIND_FREELIKE_BLOCK(arena + 8000000, 0);
    VALGRIND_FREELIKE_BLOCK(outside, 0);
    VALGRIND_MEMMARK("released");
}

int main(void)
{
    char *arena = make_arena();
    use_pool(arena);
    use_custom_blocks(arena);
    free(arena);
    return 0;
}
