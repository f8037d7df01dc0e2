/* Prints what a program can see of its allocator. */
#include "support.h"
#include <errno.h>
#include <malloc.h>

FRAME void *widely_aligned(void)
{
    void *block = NULL;
    CHECK(posix_memalign(&block, 32 << 20, 1000) == 0);
    CHECK((uintptr_t)block % (32 << 20) == 0);
    return block;
}

FRAME void keeps_errno(void)
{
    struct memmark_stats stats;
    errno = EDOM;
    free(realloc(keep(calloc(10, 10)), 5000));
    VALGRIND_MEMMARK("errno");
    VALGRIND_MEMMARKF("errno %d", 2);
    VALGRIND_MEMMARK_BEGIN("errno");
    VALGRIND_MEMMARK_END("errno");
    VALGRIND_MEMMARK_STATS(&stats);
    CHECK(errno == EDOM);
}

int main(void)
{
    SAY("errno at start %d\n", errno);
    for (size_t size = 1; size < 100000; size *= 7)
        SAY("usable %zu\n", malloc_usable_size(malloc(size)));
    keeps_errno();
    struct mallinfo2 info = mallinfo2();
    SAY("in use %zu, mapped %zu\n", info.uordblks, info.hblkhd);
    keep(widely_aligned());
    return 0;
}
