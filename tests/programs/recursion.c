/* Allocates 100 bytes at each of 1,000 levels. */
#include "support.h"

FRAME void descend(int levels)
{
    keep(malloc(100));
    if (levels > 1)
        descend(levels - 1);
}

int main(void)
{
    descend(1000);
    return 0;
}
