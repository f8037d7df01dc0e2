/* Labels whose numbers touch other text, addresses at the ends of the range, and a last interval
   that is still open at exit. */
#include "support.h"
#include <stdint.h>

int main(void)
{
    for (int i = 10; i < 13; i++) {
        VALGRIND_MEMMARKF("%s %d", "level 1", i);
        VALGRIND_MEMMARKF("%s %d", "level 2", i);
        VALGRIND_MEMMARKF("%s %g", "mesh fine", i * 0.5);
        VALGRIND_MEMMARKF("%s %g", "mesh", i * 0.5);
        VALGRIND_MEMMARKF("read %d%s", i, "MB");
        VALGRIND_MEMMARKF("step %d%s", i, "");
    }
    VALGRIND_MEMMARK_ALLOC("edges", 0, 1);
    VALGRIND_MEMMARK_ALLOC("edges", UINTPTR_MAX - 1, 20);
    VALGRIND_MEMMARK_ALLOC("edges", UINTPTR_MAX, 300);
    for (int i = 0; i < 5; i++) {
        VALGRIND_MEMMARK("leak");
        keep(malloc(16));
    }
    return 0;
}
