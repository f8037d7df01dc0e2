/* Runs an AVX-512 instruction without asking the processor first, as -march=native code does. */
#include "support.h"

FRAME void *before_vectors(void) { return malloc(2000000); }

int main(void)
{
    keep(before_vectors());
    VALGRIND_MEMMARK("vectors");
#ifdef __x86_64__
    __asm__ __volatile__("vpxord %%zmm0, %%zmm0, %%zmm0" : : : "xmm0");
#endif
    return 0;
}
