/* A second spike that passes the first by argv[1] bytes, with lower ground after it. */
#include "support.h"

FRAME void *first_spike(void) { return malloc(10000000); }

FRAME void *second_spike(size_t more) { return malloc(10000000 + more); }

int main(int argc, char **argv)
{
    CHECK(argc == 2);
    VALGRIND_MEMMARK("first");
    free(first_spike());
    VALGRIND_MEMMARK("second");
    free(second_spike(strtoul(argv[1], NULL, 10)));
    VALGRIND_MEMMARK("after");
    keep(malloc(1000));
    return 0;
}
