/* Huge, empty and failing requests, with a marker after each. */
#include "support.h"
#include <errno.h>
#include <stdint.h>

static volatile size_t impossible = SIZE_MAX / 2;

FRAME void *huge_block(void) { return malloc((size_t)4 << 30 | 12345); }
FRAME void *small_block(void) { return malloc(1000); }
FRAME void *grown_block(void *block) { return realloc(block, 300000); }
FRAME void *shrunk_block(void *block) { return realloc(block, 20); }

FRAME void fail_every_way(void *block)
{
    void *result = block;
    errno = 0;
    CHECK(!realloc(keep(block), impossible) && errno == ENOMEM);
    errno = 0;
    CHECK(!malloc(impossible) && errno == ENOMEM);
    errno = 0;
    CHECK(!calloc(impossible + 2, 2) && errno == ENOMEM);
    errno = 0;
    CHECK(!reallocarray(keep(block), impossible + 1, 2) && errno == ENOMEM);
    CHECK(posix_memalign(&result, 3, 100) == EINVAL);
    CHECK(posix_memalign(&result, 64, impossible) == ENOMEM);
    free(keep(NULL));
}

int main(void)
{
    void *block = huge_block();
    CHECK(block);
    VALGRIND_MEMMARK("huge");
    free(block);

    block = small_block();
    VALGRIND_MEMMARK("failing");
    fail_every_way(block);
    VALGRIND_MEMMARK("failed");
    block = grown_block(block);
    VALGRIND_MEMMARK("grown");
    block = shrunk_block(block);
    VALGRIND_MEMMARK("shrunk");
    CHECK(!realloc(block, 0));
    VALGRIND_MEMMARK("resized to nothing");
    keep(malloc(0));
    return 0;
}
