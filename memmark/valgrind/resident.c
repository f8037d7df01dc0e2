#include "resident.h"

#include <linux/mman.h>

#include "linux/readings.h"
#include "linux/syscall.h"
#include "tool_api.h"

#include "pub_tool_aspacehl.h"

uint64_t mm_program_resident_bytes(void)
{
    long pagemap = mm_open_to_read("/proc/self/pagemap");
    if (pagemap < 0)
        return 0;
    Int count;
    Addr *starts = VG_(get_segment_starts)(SkAnonV | SkFileV, &count);
    uint64_t all = mm_resident_pages("/proc/self/statm"), own = 0;
    for (Int i = 0; i < count; i++) {
        const NSegment *segment = VG_(am_find_nsegment)(starts[i]);
        own += mm_pages_present((int)pagemap, segment->start / VKI_PAGE_SIZE,
                                (segment->end + 1 - segment->start) / VKI_PAGE_SIZE);
    }
    VG_(free)(starts);
    MM_SYSCALL(__NR_close, pagemap);
    return (all - mm_min(own, all)) * VKI_PAGE_SIZE;
}

void mm_release_unused_tool_stack(void)
{
    /* Valgrind looks for its pattern at the far end, to warn of an overflow. */
    enum { KEPT = 64 << 10 };
    const uint32_t pattern = 0xdeadbeef;
    mm_addr sp = (mm_addr)__builtin_frame_address(0);
    const NSegment *stack = VG_(am_find_nsegment)(sp);
    mm_addr start = stack->start + KEPT, end = VG_PGROUNDDN(sp) - KEPT;
    if (stack->kind == SkAnonV && *(const uint32_t *)stack->start == pattern && start < end)
        MM_SYSCALL(__NR_madvise, start, end - start, MADV_DONTNEED);
}
