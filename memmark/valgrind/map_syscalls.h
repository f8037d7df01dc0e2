/* Decides whose mapping a system call made, and enters it in space `mmap`. */
#ifndef MM_VG_MAP_SYSCALLS_H
#define MM_VG_MAP_SYSCALLS_H

#include "core/map_calls.h"
#include "tool_api.h"

void mm_after_mapping(ThreadId tid, mm_map_function function, const UWord *arguments,
                      mm_addr result);

#endif
