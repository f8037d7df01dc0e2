/* Allocates under frames whose size varies, so that different stacks meet at one stack pointer. */
#include <stdlib.h>

static void *volatile kept;
static void descend(unsigned path, unsigned depth);

__attribute__((noinline)) static void sized(unsigned path, unsigned depth)
{
    volatile char room[16 * (path % 7) + 1];
    room[0] = 0;
    descend(path / 7 + (unsigned)room[0], depth);
}

__attribute__((noinline)) static void realigned(unsigned path, unsigned depth)
{
    volatile char room[16 * (path % 5) + 1];
    _Alignas(64) volatile char aligned[64];
    room[0] = aligned[0] = 0;
    descend(path / 5 + (unsigned)room[0] + (unsigned)aligned[0], depth);
}

__attribute__((noinline)) static void descend(unsigned path, unsigned depth)
{
    if (depth)
        (path % 2 ? sized : realigned)(path / 2, depth - 1);
    else
        free(kept = malloc(1));
}

int main(void)
{
    for (unsigned i = 0; i < 50000; i++)
        descend(i / 3 * 2654435761U, i / 3 % 5);
    return 0;
}
