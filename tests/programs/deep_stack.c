/* 100 frames of 10,000 bytes: in the main thread, or with an argument in a thread named digger. */
#include "support.h"
#include <pthread.h>

FRAME void dig(int levels)
{
    char room[10000];
    keep(room);
    if (levels > 1)
        dig(levels - 1);
}

FRAME void *digger(void *unused)
{
    pthread_setname_np(pthread_self(), "digger");
    dig(100);
    return unused;
}

int main(int argc, char **argv)
{
    pthread_t thread;
    keep(argv);
    if (argc == 1) {
        dig(100);
    } else {
        pthread_create(&thread, NULL, digger, NULL);
        pthread_join(thread, NULL);
    }
    free(keep(malloc(3000)));
    return 0;
}
