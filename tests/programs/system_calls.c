/* System calls that bear on what a recorder can see or write. The argument chooses one. */
#include "support.h"
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>

FRAME void *held(void) { return keep(malloc(300000)); }

static void lower_file_size_limit(void)
{
    CHECK(!setrlimit(RLIMIT_FSIZE, &(struct rlimit){0, 0}));
    for (int i = 0; i < 5; i++) {
        keep(malloc(3000000));
        VALGRIND_MEMMARK("limited");
    }
}

static void touch_and_free(void)
{
    enum { SIZE = 64 << 20, PAGE = 4096 };
    volatile char *block = malloc(SIZE);
    for (int i = 0; i < SIZE; i += PAGE)
        block[i] = 1;
    free((void *)block);
}

static void grow_reservation(void)
{
    void *range = mmap(NULL, 1 << 20, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    range = mremap(range, 1 << 20, 8 << 20, MREMAP_MAYMOVE);
    CHECK(!mprotect(range, 8 << 20, PROT_READ | PROT_WRITE));
}

int main(int argc, char **argv)
{
    int ends[2];
    char byte;
    held();
    if (is(argv[1], "file-size-limit"))
        lower_file_size_limit();
    if (is(argv[1], "touch"))
        touch_and_free();
    if (is(argv[1], "reservation"))
        grow_reservation();
    if (is(argv[1], "read"))
        CHECK(!pipe(ends) && read(ends[0], &byte, 1));
    if (is(argv[1], "recv"))
        CHECK(!socketpair(AF_UNIX, SOCK_STREAM, 0, ends) && recv(ends[0], &byte, 1, 0));
    SAY("done\n");
    return 0;
}
