/* A libcuda that passes its calls to another, at the path $INNER_DRIVER, as WSL's does. */
#include "driver.h"

#include <dlfcn.h>
#include <stdlib.h>

#define INNERS(name) ((__typeof__(&(name)))dlsym(dlopen(getenv("INNER_DRIVER"), RTLD_NOW), #name))

CUresult cuInit(unsigned flags) { return INNERS(cuInit)(flags); }
CUresult cuCtxGetCurrent(CUcontext *context) { return INNERS(cuCtxGetCurrent)(context); }
CUresult cuCtxGetDevice(CUdevice *device) { return INNERS(cuCtxGetDevice)(device); }
CUresult cuMemFree_v2(CUdeviceptr pointer) { return INNERS(cuMemFree_v2)(pointer); }

CUresult cuCtxCreate_v2(CUcontext *context, unsigned flags, CUdevice device)
{
    return INNERS(cuCtxCreate_v2)(context, flags, device);
}

CUresult cuMemAlloc_v2(CUdeviceptr *pointer, size_t bytes)
{
    return INNERS(cuMemAlloc_v2)(pointer, bytes);
}
