/* Patterns that use memmark.h. Built with -DFOR_MASSIF, they use Massif's nearest equivalents. */
#include <valgrind/memmark.h>

#include "patterns.h"

#ifdef FOR_MASSIF
#define MARK(...) ((void)VALGRIND_MONITOR_COMMAND("detailed_snapshot snapshot.out"))
#define POOL_ALLOC(address, size) VALGRIND_MALLOCLIKE_BLOCK(address, size, 0, 0)
#define POOL_FREE(address) VALGRIND_FREELIKE_BLOCK(address, 0)
#else
#define MARK(...) VALGRIND_MEMMARKF(__VA_ARGS__)
#define POOL_ALLOC(address, size) VALGRIND_MEMMARK_ALLOC("pool", address, size)
#define POOL_FREE(address) VALGRIND_MEMMARK_FREE("pool", address)
#endif

/* Each step changes the heap, so that each marker has something to record. */
static void markers(long count)
{
    for (long step = 0; step < count; step++) {
        void *scratch = keep(malloc(1000));
        keep(malloc(16));
        MARK("step %ld", step);
        free(scratch);
    }
}

static void markers_over_large_heap(long count)
{
    for (long i = 0; i < count * 1000; i++)
        allocate_by_path(i % 4096, 6);
    markers(count);
}

/* One rank of a job: 4,096 sites, in 20 steps of two regions each. */
static void solver(long count)
{
    for (long step = 0; step < 20; step++) {
        MARK("step %ld", step);
        VALGRIND_MEMMARK_BEGIN("assemble");
        for (long i = 0; i < count; i++)
            allocate_by_path(next_random() % 4096, 6);
        VALGRIND_MEMMARK_END("assemble");
        VALGRIND_MEMMARK_SCOPE("solve");
        free(keep(malloc(step * 100000 + 1)));
    }
}

static void bare_markers(long count)
{
    while (count-- > 0)
        VALGRIND_MEMMARK("step");
}

static void regions(long count)
{
    while (count-- > 0) {
        VALGRIND_MEMMARK_BEGIN("step");
        free(keep(malloc(100)));
        VALGRIND_MEMMARK_END("step");
    }
}

static void no_regions(long count)
{
    while (count-- > 0)
        free(keep(malloc(100)));
}

static void pool(long count)
{
    enum { CELLS = 4096, CELL_B = 64 };
    static char cells[CELLS][CELL_B];
    for (long i = 0; i < count; i++) {
        if (i >= CELLS)
            POOL_FREE(cells[i % CELLS]);
        POOL_ALLOC(cells[i % CELLS], CELL_B);
    }
}

static void stats(long count)
{
    struct memmark_stats heap;
    while (count-- > 0) {
        free(keep(malloc(100)));
        VALGRIND_MEMMARK_STATS(&heap);
    }
}

int main(int argc, char **argv)
{
    static const struct pattern patterns[] = {
        {"markers", markers}, {"large-heap", markers_over_large_heap},
        {"solver", solver},   {"bare-markers", bare_markers},
        {"regions", regions}, {"no-regions", no_regions},
        {"pool", pool},       {"stats", stats},
        {NULL, NULL},
    };
    return run_pattern(patterns, argc, argv);
}
