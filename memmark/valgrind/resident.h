#ifndef MM_VG_RESIDENT_H
#define MM_VG_RESIDENT_H

#include "core/base.h"

/* The process's resident memory, less Valgrind's and ours. 0 when it cannot be read. */
uint64_t mm_program_resident_bytes(void);

#endif
