/* Inlined wrappers. The tests find line numbers by the comments. */
#include "support.h"

INLINED void *inner(size_t size) { return keep(malloc(size)); /* in inner */ }

INLINED void *outer(size_t size) { return keep(inner(size)); /* in outer */ }

INLINED void *scratch(void) { return keep(malloc(7000)); }

FRAME void build(void)
{
    outer(50000); /* in build */
    scratch();
}

int main(int argc, char **argv)
{
    build();                   /* in main */
    VALGRIND_MEMMARK("built"); /* at the marker */
    if (argc > 1)
        meet_test(argv[1]);
    return 0;
}
