/* Touches 100 MB that is neither heap nor mapping, then leaves 300 MB of heap untouched. */
#include "support.h"

static char touched[100000000];

FRAME long resident_pages(void)
{
    long size = 0;
    long resident = 0;
    FILE *file = fopen("/proc/self/statm", "r");
    CHECK(file && fscanf(file, "%ld %ld", &size, &resident) == 2);
    fclose(file);
    return resident;
}

int main(int argc, char **argv)
{
    CHECK(argc == 2);
    VALGRIND_MEMMARK("before");
    if (is(argv[1], "touch")) {
        memset(keep(touched), 1, sizeof touched);
    } else if (is(argv[1], "calloc")) {
        long before = resident_pages();
        CHECK(keep(calloc(300, 1000000)));
        SAY("%ld\n", (resident_pages() - before) * sysconf(_SC_PAGESIZE));
    } else {
        for (int i = 0; i < 1000000; i++)
            keep(malloc(24));
    }
    usleep(200000);
    VALGRIND_MEMMARK("after");
    return 0;
}
