/* argv[2] rounds that each leak 8 bytes, under a marker or in a region as argv[1] says. */
#include "support.h"

FRAME void step(void)
{
    free(keep(malloc(1000)));
    keep(malloc(8));
}

int main(int argc, char **argv)
{
    CHECK(argc == 3);
    long rounds = strtol(argv[2], NULL, 10);
    for (long round = 0; round < rounds; round++) {
        if (is(argv[1], "markers")) {
            VALGRIND_MEMMARKF("step %ld of %s", round, "mesh");
            step();
        } else {
            VALGRIND_MEMMARK_SCOPE("step");
            step();
        }
    }
    SAY("done\n");
    return 0;
}
