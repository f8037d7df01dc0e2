/* How the native recorder attaches the CUDA and NVTX shim. */
#ifndef MM_CUDA_NATIVE_HOOKS_H
#define MM_CUDA_NATIVE_HOOKS_H

#include <link.h>

/* Call it once for each object: at start-up, or when it has been mapped and is not yet relocated.
   Calls must not overlap. It allocates nothing and runs none of the object's code. */
void mm_cuda_object_loaded(const struct dl_phdr_info *object);

#endif
