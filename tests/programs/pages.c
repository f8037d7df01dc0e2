/* Maps 200 MiB, computes a while, and unmaps half. */
#include "support.h"
#include <sys/mman.h>

FRAME char *reserve(void)
{
    return mmap(NULL, 200 << 20, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}

int main(void)
{
    VALGRIND_MEMMARK("start");
    char *start = reserve();
    VALGRIND_MEMMARK("mapped");
    for (int i = 0; i < 10000000; i++)
        keep(start);
    munmap(start, 100 << 20);
    VALGRIND_MEMMARK("half");
    free(keep(malloc(10)));
    return 0;
}
