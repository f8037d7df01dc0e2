/* The system calls that matter to the profile. */
#ifndef MM_VG_SYSCALLS_H
#define MM_VG_SYSCALLS_H

#include "tool_api.h"

void mm_before_syscall(ThreadId tid, UInt number, UWord *arguments, UInt count);
void mm_after_syscall(ThreadId tid, UInt number, UWord *arguments, UInt count, SysRes result);

#endif
