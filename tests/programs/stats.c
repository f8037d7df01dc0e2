/* Prints its own figures after 1,000 + 20,000 + 300 bytes were allocated and 20,000 freed. */
#include "support.h"

int main(void)
{
    struct memmark_stats stats;
    memset(&stats, 0xff, sizeof stats);
    keep(malloc(1000));
    free(keep(malloc(20000)));
    keep(malloc(300));
    VALGRIND_MEMMARK_STATS(&stats);
    SAY("live %lu in %lu, peak %lu, allocated %lu in %lu, freed %lu\n", stats.live_bytes,
        stats.live_blocks, stats.peak_bytes, stats.allocated_bytes, stats.allocations,
        stats.freed_bytes);
    return 0;
}
