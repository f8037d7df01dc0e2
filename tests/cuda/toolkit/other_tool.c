/* Another tool's NVTX injection library. */
#include "../../programs/support.h"

int InitializeInjectionNvtx2(void *get_table);

int InitializeInjectionNvtx2(void *get_table)
{
    SAY("the other tool is attached\n");
    return get_table != NULL;
}
