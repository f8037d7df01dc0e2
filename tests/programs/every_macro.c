/* Valid C99 and C++11, with no warning. It includes nothing else, so the header must suffice. */
#include <valgrind/memmark.h>

static char arena[64];

int main(int argc, char **argv)
{
    struct memmark_stats stats;
    const char *only_a_label = argv[0];
    VALGRIND_MEMMARK_SCOPE("first scope");
    VALGRIND_MEMMARK_SCOPE("second scope");
    if (argc > 1)
        VALGRIND_MEMMARK(only_a_label);
    else
        VALGRIND_MEMMARK("plain");
    VALGRIND_MEMMARKF("no arguments");
    VALGRIND_MEMMARKF("%d %s", argc, "argument");
    VALGRIND_MEMMARK_BEGIN("region");
    VALGRIND_MEMMARK_ALLOC("arena", arena, sizeof arena);
    VALGRIND_MEMMARK_ALLOC("arena", 4096, 8);
    VALGRIND_MEMMARK_FREE("arena", arena);
    VALGRIND_MEMMARK_FREE_ALL("arena");
    VALGRIND_MEMMARK_END("region");
    VALGRIND_MEMMARK_STATS(&stats);
    return stats.live_bytes > stats.peak_bytes;
}
