/* Stands for a vendor's library: 200 sites of 50,000 bytes, half of them by way of libc. */
#include "support.h"

#define TEN_TIMES(call) call, call, call, call, call, call, call, call, call, call

void vendor_start(void)
{
    static char text[50000];
    memset(text, 'x', sizeof text - 1);
    TEN_TIMES((TEN_TIMES((keep(malloc(50000)), keep(strdup(text))))));
}

void vendor_call(void (*callback)(void))
{
    void *scratch = keep(malloc(700000));
    callback();
    free(scratch);
}
