/* Turns NVTX marks into markers, and NVTX ranges into regions.

   NVTX attaches to the library that getenv("NVTX_INJECTION64_PATH") names. Setting that variable
   would change the heap of every program that copies its environment, and reach its children. So
   each engine hooks getenv instead. */
#ifndef MM_CUDA_NVTX_H
#define MM_CUDA_NVTX_H

#include <stdint.h>

/* What getenv(name) is to return to `caller`, when the environment gave `value`. */
char *mm_nvtx_variable(const char *name, char *value, uintptr_t caller);

#endif
