/* The driver does not say how large an array is. The estimate is its elements without padding. */
#ifndef MM_CUDA_ARRAY_SIZE_H
#define MM_CUDA_ARRAY_SIZE_H

#include <stdint.h>

#include "cuda/driver_api.h"

/* Of the first `levels` mipmap levels. 0 for an array whose memory is mapped into it later. */
uint64_t mm_cuda_array_bytes(const mm_cuda_array *array, unsigned levels);

#endif
