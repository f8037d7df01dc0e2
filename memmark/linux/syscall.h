/* System calls without a C library, which a Valgrind tool lacks and the preload must not disturb.
   They return -errno on failure, and leave errno alone. */
#ifndef MM_SYSCALL_H
#define MM_SYSCALL_H

#include <asm/unistd.h>

#include "core/base.h"

#if defined(__x86_64__)
#include "x86_64.h"
#else
#include "aarch64.h"
#endif

#define MM_SYSCALL_PADDED(number, a, b, c, d, e, f, ...) \
    mm_syscall(number, (long)(a), (long)(b), (long)(c), (long)(d), (long)(e), (long)(f))
#define MM_SYSCALL(...) MM_SYSCALL_PADDED(__VA_ARGS__, 0, 0, 0, 0, 0, 0, 0)

#endif
