/* Memory and locks for the shim. All is done by system calls made from this object, which neither
   recorder measures, and which leave errno alone. Nothing needs setting up, not even for fork. */
#ifndef MM_CUDA_SYSTEM_H
#define MM_CUDA_SYSTEM_H

#include <stddef.h>
#include <stdint.h>

/* Zeroed pages at `hint`, if that is free, or else anywhere. NULL when there are none. */
void *mm_cuda_map(uintptr_t hint, size_t bytes, int protection);
void mm_cuda_unmap(void *pages, size_t bytes);

/* Zeroed memory that is never given back, or NULL. Thread-safe. */
void *mm_cuda_keep(size_t bytes);

/* Zero is unlocked. A forked child takes over a lock that another of its parent's threads held. */
typedef struct {
    uint32_t word;
} mm_cuda_lock;

void mm_cuda_acquire(mm_cuda_lock *lock);
void mm_cuda_release(mm_cuda_lock *lock);

#endif
