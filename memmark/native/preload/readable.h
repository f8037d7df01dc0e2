#ifndef MM_READABLE_H
#define MM_READABLE_H

#include <errno.h>

#include "linux/syscall.h"

/* Whether the eight bytes at `address` can be read. The kernel reads the new signal mask before it
   rejects the operation, so this changes nothing, and needs no descriptor or privilege. */
MM_INLINE bool mm_is_word_readable(mm_addr address)
{
    enum { NO_SUCH_OPERATION = -1 };
    return address && MM_SYSCALL(__NR_rt_sigprocmask, NO_SUCH_OPERATION, address, 0, 8) != -EFAULT;
}

#endif
