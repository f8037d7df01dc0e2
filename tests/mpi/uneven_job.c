/* Every rank allocates 8 MB in the region "solve", except rank 2, which allocates double. */
#include "../programs/support.h"

#include <mpi.h>

FRAME void *allocate_field(long bytes) { return keep(malloc(bytes)); }

int main(int argc, char **argv)
{
    int rank = 0;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    long bytes = rank == 2 ? 16000000 : 8000000, total = 0;

    VALGRIND_MEMMARKF("rank %d is ready", rank);
    VALGRIND_MEMMARK_BEGIN("solve");
    void *field = allocate_field(bytes);
    VALGRIND_MEMMARK_END("solve");

    MPI_Reduce(&bytes, &total, 1, MPI_LONG, MPI_SUM, 0, MPI_COMM_WORLD);
    if (rank == 0)
        SAY("total %ld\n", total);
    MPI_Finalize();
    free(field);
    return 0;
}
