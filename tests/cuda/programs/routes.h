/* CU(name, ...) calls the driver by the route chosen with -D: BY_LINKING, BY_DLSYM or, as the CUDA
   runtime does, BY_PROC_ADDRESS. OK does the same and requires success. */
#ifndef CUDA_TEST_ROUTES_H
#define CUDA_TEST_ROUTES_H

#include "../../programs/support.h"

#include <dlfcn.h>

#include "../stand_in/driver.h"

#define OK(...) CHECK(CU(__VA_ARGS__) == CUDA_SUCCESS)

#if defined(BY_DLSYM) || defined(BY_PROC_ADDRESS)
#define CU(name, ...) ((__typeof__(&(name)))find(#name))(__VA_ARGS__)

static void *by_dlsym(const char *name)
{
    static void *driver;
    if (!driver)
        driver = dlopen("libcuda.so.1", RTLD_NOW);
    CHECK(driver);
    return dlsym(driver, name);
}
#else
#define CU(name, ...) name(__VA_ARGS__)
#endif

#ifdef BY_DLSYM
#define find by_dlsym
#elif defined(BY_PROC_ADDRESS)
static void *find(const char *name)
{
    __typeof__(&cuGetProcAddress) first = by_dlsym("cuGetProcAddress");
    __typeof__(&cuGetProcAddress_v2) second = NULL;
    CHECK(first("cuGetProcAddress", (void **)&second, 12000, 0) == CUDA_SUCCESS);

    char base[64] = "";
    memcpy(base, name, strcspn(name, "_"));
    int version = strstr(name, "_v2") ? 12000 : 11030;
    int flags = strstr(name, "_ptsz") ? CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM : 0;
    void *function = NULL;
    CHECK(second(base, &function, version, flags, NULL) == CUDA_SUCCESS);
    return function;
}
#endif

INLINED CUcontext use_primary(CUdevice device)
{
    CUcontext context = NULL;
    OK(cuDevicePrimaryCtxRetain, &context, device);
    OK(cuCtxSetCurrent, context);
    return context;
}

INLINED CUdeviceptr device_block(size_t bytes)
{
    CUdeviceptr pointer = 0;
    OK(cuMemAlloc_v2, &pointer, bytes);
    return pointer;
}

#endif
