/* An executable with its own allocator, which no preloaded library can get in front of. */
#include "support.h"

static _Alignas(16) char arena[1 << 20];
static size_t used;

__attribute__((noinline)) void *malloc(size_t size)
{
    void *block = arena + used;
    used += (size + 15) / 16 * 16;
    return block;
}

__attribute__((noinline)) void free(void *block) { keep(block); }

FRAME void *make_block(void) { return malloc(30000); }

int main(void)
{
    SAY("started\n");
    keep(make_block());
    return 0;
}
