/* The process's resident memory: whose it is, and keeping ours small. */
#ifndef MM_VG_RESIDENT_H
#define MM_VG_RESIDENT_H

#include "core/base.h"

/* The process's resident memory, less Valgrind's and ours. 0 when it cannot be read. */
uint64_t mm_program_resident_bytes(void);

/* Valgrind gives each thread a megabyte of stack for itself, and fills it with a pattern. Call on
   that stack, to give back the part that is not in use. */
void mm_release_unused_tool_stack(void);

#endif
