/* Faults on a protected page: resumed ten times by a handler, or with an argument fatally. */
#include "support.h"
#include <signal.h>
#include <sys/mman.h>

static volatile int stores;
static char *page;

FRAME void store(volatile char *place)
{
    stores++;
    *place = 1; /* faults */
}

static void unprotect(int number) { mprotect(page, 1, PROT_READ | PROT_WRITE); }

int main(int argc, char **argv)
{
    page = mmap(NULL, 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    store(page); /* so that it is translated before there is a handler */
    if (argc == 1)
        signal(SIGSEGV, unprotect);
    for (int i = 0; i < 10; i++) {
        mprotect(page, 1, PROT_READ);
        store(page);
    }
    SAY("%d\n", stores);
    return 0;
}
