/* The program's own anonymous mappings, among mappings that are not. Prints the page size. */
#include "support.h"
#include <dlfcn.h>
#include <fcntl.h>
#include <pthread.h>
#include <sys/mman.h>

FRAME char *map(void *at, size_t size, int flags)
{
    char *start =
        mmap(at, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | flags, -1, 0);
    CHECK(start != MAP_FAILED);
    return start;
}

FRAME char *remap(char *start, size_t old_size, size_t size)
{
    start = mremap(start, old_size, size, MREMAP_MAYMOVE);
    CHECK(start != MAP_FAILED);
    return start;
}

FRAME void *allocate_in_new_arena(void *unused) { return realloc(unused, 100); }

FRAME void let_others_map(const char *file)
{
    pthread_t thread;
    free(realloc(keep(malloc(50000000)), 90000000));
    CHECK(dlopen("libm.so.6", RTLD_NOW));
    CHECK(pthread_create(&thread, NULL, allocate_in_new_arena, NULL) == 0);
    CHECK(pthread_join(thread, NULL) == 0);
    CHECK(mmap(NULL, 4096, PROT_READ, MAP_PRIVATE, open(file, O_RDONLY), 0) != MAP_FAILED);
    CHECK(mmap(NULL, 0, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) == MAP_FAILED);
}

int main(int argc, char **argv)
{
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    CHECK(argc == 1);
    SAY("%zu\n", page);

    let_others_map(argv[0]);
    VALGRIND_MEMMARK("others mapped");
    char *start = map(NULL, 99 * page + 1, 0);
    VALGRIND_MEMMARK("mapped");
    munmap(start + 40 * page, 10 * page);
    VALGRIND_MEMMARK("hole");
    munmap(start, 5 * page - 1);
    VALGRIND_MEMMARK("head gone");
    map(start + 30 * page, 5 * page, MAP_FIXED);
    VALGRIND_MEMMARK("overlaid");
    char *tail = remap(start + 50 * page, 50 * page, 500 * page);
    VALGRIND_MEMMARK("grown");
    tail = remap(tail, 500 * page, 20 * page);
    VALGRIND_MEMMARK("shrunk");
    CHECK(munmap(tail + 1, page) == -1);
    munmap(start + 5 * page, 35 * page);
    VALGRIND_MEMMARK("several gone");
    return 0;
}
