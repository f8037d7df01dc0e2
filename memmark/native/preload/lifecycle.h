/* The recorder's start. */
#ifndef MM_LIFECYCLE_H
#define MM_LIFECYCLE_H

#include "core/base.h"

/* Whether every hook knows the function that it forwards to. */
extern bool mm_is_set_up;

void mm_start(void);

/* Another library's constructor may call a hook before ours has run. */
MM_INLINE void mm_ensure_started(void)
{
    extern bool mm_has_started;
    if (MM_UNLIKELY(!__atomic_load_n(&mm_has_started, __ATOMIC_ACQUIRE)))
        mm_start();
}

#endif
