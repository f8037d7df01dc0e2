#include "support.h"

void vendor_start(void);
void vendor_call(void (*callback)(void));

FRAME void callback(void) { keep(malloc(3000)); }

int main(void)
{
    keep(malloc(40000));
    vendor_start();
    vendor_call(callback);
    return 0;
}
