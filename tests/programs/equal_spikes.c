/* argv[1] spikes of 100,000 bytes, each followed by 1,000 short-lived blocks of 1,000 bytes. */
#include "support.h"

int main(int argc, char **argv)
{
    CHECK(argc == 2);
    for (long spikes = strtol(argv[1], NULL, 10); spikes > 0; spikes--) {
        free(keep(malloc(100000)));
        for (int i = 0; i < 1000; i++)
            free(keep(malloc(1000)));
    }
    return 0;
}
