#include "pages.h"

#include <linux/mman.h>

#include "core/memory.h"
#include "syscall.h"

enum { LARGEST_PAGE = 64 << 10 };

void *mm_pages_alloc(size_t size)
{
    size = mm_round_up(size, LARGEST_PAGE);
    if (size < MM_HUGE_PAGE)
        return mm_host_map(size);
    char *mapped = mm_host_map(size + MM_HUGE_PAGE);
    size_t before = mm_round_up((mm_addr)mapped, MM_HUGE_PAGE) - (mm_addr)mapped;
    if (before)
        mm_host_unmap(mapped, before);
    mm_host_unmap(mapped + before + size, MM_HUGE_PAGE - before);
    MM_SYSCALL(__NR_madvise, mapped + before, size, MADV_HUGEPAGE);
    return mapped + before;
}

void mm_pages_free(void *start, size_t size)
{
    mm_host_unmap(start, mm_round_up(size, LARGEST_PAGE));
}
