/* Makes the mistake that argv[1] names, between two regions that it must not disturb. */
#include "support.h"
#include <sys/mman.h>

/* A label that runs into an unreadable page with no terminator. */
FRAME const char *unterminated_label(void)
{
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    char *pages = mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    memset(pages, 'x', page);
    mprotect(pages + page, page, PROT_NONE);
    return pages + page - 10;
}

FRAME void make_mistake(const char *mistake)
{
    static char long_label[3 * MEMMARK_MAX_LABEL];
    memset(long_label, 'x', sizeof long_label - 1);
    if (is(mistake, "null-label"))
        VALGRIND_MEMMARK(NULL);
    else if (is(mistake, "unreadable-label"))
        VALGRIND_MEMMARK(keep((void *)16));
    else if (is(mistake, "unterminated-label"))
        VALGRIND_MEMMARK(unterminated_label());
    else if (is(mistake, "long-label"))
        VALGRIND_MEMMARK(long_label);
    else if (is(mistake, "long-formatted-label"))
        VALGRIND_MEMMARKF("%s", long_label);
    else if (is(mistake, "end-without-begin"))
        VALGRIND_MEMMARK_END("never begun");
    else if (is(mistake, "unknown-block"))
        VALGRIND_MEMMARK_FREE("arena", 0x2000);
}

int main(int argc, char **argv)
{
    CHECK(argc == 2);
    VALGRIND_MEMMARK_ALLOC("arena", 0x1000, 50);
    VALGRIND_MEMMARK_BEGIN("outer");
    keep(malloc(1000));
    make_mistake(argv[1]);
    keep(malloc(200));
    VALGRIND_MEMMARK_END("outer");

    VALGRIND_MEMMARK_BEGIN("last region");
    keep(malloc(30));
    if (!is(argv[1], "open-at-exit"))
        VALGRIND_MEMMARK_END("last region");
    return 0;
}
