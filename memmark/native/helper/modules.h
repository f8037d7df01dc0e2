/* The program's executable and libraries, for naming its addresses. It defines mm_host_describe. */
#ifndef MM_MODULES_H
#define MM_MODULES_H

#include "core/base.h"

/* Opens the file at once, and reads it when a name is first needed. `name` is the loader's. */
void mm_module_add(mm_addr start, mm_addr end, mm_addr bias, const char *name);

void mm_module_remove(mm_addr start);

#endif
