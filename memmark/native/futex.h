/* Waiting on a word that two processes share. */
#ifndef MM_FUTEX_H
#define MM_FUTEX_H

#include <limits.h>
#include <linux/futex.h>
#include <time.h>

#include "linux/syscall.h"

/* Returns when the word is not `seen`, on a wake or a signal, or after less than a second. */
MM_INLINE void mm_futex_wait(uint32_t *word, uint32_t seen, uint64_t most_ns)
{
    struct timespec timeout = {0, (long)most_ns};
    MM_SYSCALL(__NR_futex, word, FUTEX_WAIT, seen, &timeout);
}

MM_INLINE void mm_futex_wake(uint32_t *word) { MM_SYSCALL(__NR_futex, word, FUTEX_WAKE, INT_MAX); }

/* A word that is bumped to signal, with a flag so that it costs no system call when nobody sleeps.
 */
MM_INLINE void mm_bump(uint32_t *word, const uint32_t *sleeps)
{
    __atomic_add_fetch(word, 1, __ATOMIC_SEQ_CST);
    if (__atomic_load_n(sleeps, __ATOMIC_SEQ_CST))
        mm_futex_wake(word);
}

/* `spins` is how often to look before sleeping: waking takes far longer than a quick answer. */
MM_INLINE void mm_await_bump(uint32_t *word, uint32_t *sleeps, uint32_t seen, unsigned spins,
                             uint64_t most_ns)
{
    while (spins--)
        if (__atomic_load_n(word, __ATOMIC_ACQUIRE) != seen)
            return;
    __atomic_store_n(sleeps, 1, __ATOMIC_SEQ_CST);
    mm_futex_wait(word, seen, most_ns);
    __atomic_store_n(sleeps, 0, __ATOMIC_RELAXED);
}

enum { MM_SHORT_SPIN = 30000 };

#endif
