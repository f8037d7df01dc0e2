/* The program behind the frozen profiles in this folder, and the example in docs/reports.md.
   test_format_1.py works its figures out by hand, so a change here needs a new folder. */
#include <stdlib.h>
#include <valgrind/memmark.h>

static void *volatile newest; /* keeps each allocation from being optimised away */
static char arena[4096];

static void *reserve(size_t size)
{
    newest = malloc(size);
    return newest;
}

static void solve(void)
{
    VALGRIND_MEMMARK_SCOPE("solver");
    void *matrix = reserve(3000000);
    for (int step = 0; step < 20; step++) {
        VALGRIND_MEMMARK_SCOPE("step");
        reserve(64);
        free(reserve(500000));
    }
    free(matrix);
}

int main(void)
{
    VALGRIND_MEMMARK("load");
    void *mesh = reserve(4000000);
    VALGRIND_MEMMARK_ALLOC("arena", arena, sizeof arena);
    VALGRIND_MEMMARK("solve");
    solve();
    VALGRIND_MEMMARKF("write part %d", 1);
    VALGRIND_MEMMARK_FREE_ALL("arena");
    free(reserve(1000000));
    free(mesh);
    return 0;
}
