/* Uses each argument as a marker's label, and as the name of a region and of a space. */
#include "support.h"

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        VALGRIND_MEMMARK(argv[i]);
        VALGRIND_MEMMARK_BEGIN(argv[i]);
        keep(malloc(1000));
        VALGRIND_MEMMARK_ALLOC(argv[i], 0x1000, i);
        VALGRIND_MEMMARK_END(argv[i]);
    }
    return 0;
}
