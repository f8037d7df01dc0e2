/* Two named spaces that use the same addresses, beside a small heap. */
#include "support.h"

FRAME void upload(uintptr_t at, size_t size) { VALGRIND_MEMMARK_ALLOC("device", at, size); }
FRAME void carve(uintptr_t at, size_t size) { VALGRIND_MEMMARK_ALLOC("my arena", at, size); }

int main(void)
{
    char device[] = "device"; /* a space is known by its name's text, not its address */
    keep(malloc(1000));

    VALGRIND_MEMMARK("fill");
    VALGRIND_MEMMARK_BEGIN("transfer");
    upload(0x1000, 600000000);
    upload(0x100000000, 300000000);
    VALGRIND_MEMMARK_FREE(device, 0x1000);
    VALGRIND_MEMMARK_END("transfer");
    for (uintptr_t i = 1; i <= 10; i++)
        carve(i * 0x1000, 500);

    VALGRIND_MEMMARK("reset");
    VALGRIND_MEMMARK_FREE_ALL("my arena");
    carve(0x1000, 70);
    return 0;
}
