// Replaces operator new with one that puts a 16-byte header on each block.
#include "support.h"
#include <new>

static int calls;

__attribute__((noinline)) void *operator new(size_t size)
{
    calls++;
    char *header = static_cast<char *>(malloc(size + 16));
    return header + 16;
}

__attribute__((noinline)) void operator delete(void *block) noexcept
{
    calls++;
    free(static_cast<char *>(block) - 16);
}

void operator delete(void *block, size_t) noexcept { operator delete(block); }

FRAME void *make_object() { return operator new(1000); }

int main()
{
    void *first = make_object();
    keep(make_object());
    operator delete(first);
    SAY("%d calls\n", calls);
    return 0;
}
