/* A library that brings the driver with it. */
#include "routes.h"

void plugin_work(void);

void plugin_work(void)
{
    use_primary(0);
    device_block(12345);
}
