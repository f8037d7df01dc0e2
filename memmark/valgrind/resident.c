#include "resident.h"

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
