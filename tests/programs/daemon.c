/* Leaves its folder, closes every descriptor, and opens files of its own on their numbers. */
#include "support.h"
#include <fcntl.h>
#include <sys/stat.h>

FRAME void as_daemon(void) { keep(malloc(5000)); }

int main(void)
{
    VALGRIND_MEMMARK("attached");
    CHECK(mkdir("elsewhere", 0700) == 0 && chdir("elsewhere") == 0);
    for (int descriptor = 0; descriptor < 1024; descriptor++)
        close(descriptor);
    closefrom(0);
    for (int descriptor = 0; descriptor < 100; descriptor++)
        CHECK(open("own file", O_WRONLY | O_CREAT | O_APPEND, 0600) == descriptor);
    as_daemon();
    VALGRIND_MEMMARK("detached");
    return 0;
}
