/* Its own malloc puts a header in front of each of the C library's blocks. */
#include "support.h"

enum { HEADER = 16 };

void *__libc_malloc(size_t size);
void __libc_free(void *block);

__attribute__((noinline)) void *malloc(size_t size)
{
    return (char *)__libc_malloc(size + HEADER) + HEADER;
}

__attribute__((noinline)) void free(void *block)
{
    if (block)
        __libc_free((char *)block - HEADER);
}

int main(void)
{
    for (int i = 0; i < 10; i++)
        free(keep(malloc(1000)));
    keep(malloc(77));
    return 0;
}
