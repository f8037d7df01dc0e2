/* Three regions of the main thread, whose work four OpenMP threads do through one helper. */
#include "support.h"

enum { ROWS = 64 };

static void *rows[ROWS];

FRAME void *helper(size_t size) { return malloc(size); }

FRAME void assemble(void)
{
    VALGRIND_MEMMARK_SCOPE("assemble");
#pragma omp parallel for num_threads(4)
    for (int row = 0; row < ROWS; row++)
        rows[row] = helper(1000);
}

FRAME void solve(void)
{
    VALGRIND_MEMMARK_SCOPE("solve");
#pragma omp parallel num_threads(4)
    {
        void *workspace = helper(100000);
#pragma omp barrier
        free(workspace);
    }
}

FRAME void coarsen(void)
{
    VALGRIND_MEMMARK_SCOPE("coarsen");
#pragma omp parallel for num_threads(4)
    for (int row = 0; row < ROWS / 2; row++) {
        free(rows[ROWS - 1 - row]);
        keep(helper(10));
    }
}

int main(void)
{
    /* The runtime allocates for its first team only. */
#pragma omp parallel num_threads(4)
    keep(rows);

    VALGRIND_MEMMARK("team ready");
    assemble();
    solve();
    coarsen();
    return 0;
}
