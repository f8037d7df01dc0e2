/* What the shim asks the driver, since a call's arguments do not say it. */
#ifndef MM_CUDA_QUERIES_H
#define MM_CUDA_QUERIES_H

#include <stdbool.h>
#include <stdint.h>

#include "cuda/drivers.h"

/* The calling thread's context and its device. Both are 0 when it has none. */
uint64_t mm_cuda_current_context(const mm_cuda_driver *driver);
int mm_cuda_current_device(const mm_cuda_driver *driver);

int mm_cuda_device_count(const mm_cuda_driver *driver);
bool mm_cuda_primary_is_active(const mm_cuda_driver *driver, int device);

/* `per_thread` says that stream 0 is the thread's own, as in the _ptsz functions. */
bool mm_cuda_is_capturing(const mm_cuda_driver *driver, uintptr_t stream, bool per_thread);

/* The ledger's space for a live pointer. */
int mm_cuda_space_of(const mm_cuda_driver *driver, uint64_t pointer);

#endif
