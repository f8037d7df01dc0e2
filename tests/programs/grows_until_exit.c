/* The highest point is the last one: no free follows it. */
#include "support.h"

FRAME void *early_block(void) { return malloc(10000000); }

FRAME void *last_big_block(void) { return malloc(50000000); }

int main(void)
{
    free(early_block());
    keep(last_big_block());
    return 0;
}
