#include "cuda/queries.h"

#include "cuda/ledger.h"

static bool ask(const mm_cuda_driver *driver, mm_cuda_function query, uintptr_t a, uintptr_t b,
                uintptr_t c, uintptr_t d)
{
    int (*function)(uintptr_t, uintptr_t, uintptr_t, uintptr_t) = driver->functions[query];
    return function && function(a, b, c, d) == MM_CUDA_SUCCESS;
}

uint64_t mm_cuda_current_context(const mm_cuda_driver *driver)
{
    uint64_t context = 0;
    return ask(driver, MM_cuCtxGetCurrent, (uintptr_t)&context, 0, 0, 0) ? context : 0;
}

int mm_cuda_current_device(const mm_cuda_driver *driver)
{
    int device = 0;
    return ask(driver, MM_cuCtxGetDevice, (uintptr_t)&device, 0, 0, 0) ? device : 0;
}

int mm_cuda_device_count(const mm_cuda_driver *driver)
{
    int count = 0;
    return ask(driver, MM_cuDeviceGetCount, (uintptr_t)&count, 0, 0, 0) ? count : 0;
}

bool mm_cuda_primary_is_active(const mm_cuda_driver *driver, int device)
{
    unsigned flags = 0;
    int active = 0;
    return !ask(driver, MM_cuDevicePrimaryCtxGetState, (uintptr_t)device, (uintptr_t)&flags,
                (uintptr_t)&active, 0) ||
           active;
}

bool mm_cuda_is_capturing(const mm_cuda_driver *driver, uintptr_t stream, bool per_thread)
{
    int status = MM_CU_STREAM_CAPTURE_STATUS_NONE;
    mm_cuda_function query = per_thread ? MM_cuStreamIsCapturing_ptsz : MM_cuStreamIsCapturing;
    return ask(driver, query, stream, (uintptr_t)&status, 0, 0) &&
           status != MM_CU_STREAM_CAPTURE_STATUS_NONE;
}

int mm_cuda_space_of(const mm_cuda_driver *driver, uint64_t pointer)
{
    int attributes[] = {MM_CU_POINTER_ATTRIBUTE_IS_MANAGED, MM_CU_POINTER_ATTRIBUTE_MEMORY_TYPE,
                        MM_CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL};
    int managed = 0, memory_type = 0, device = -1;
    void *answers[] = {&managed, &memory_type, &device};
    if (ask(driver, MM_cuPointerGetAttributes, sizeof answers / sizeof *answers,
            (uintptr_t)attributes, (uintptr_t)answers, pointer)) {
        if (managed)
            return MM_CUDA_MANAGED;
        if (memory_type == MM_CU_MEMORYTYPE_HOST)
            return MM_CUDA_PINNED;
        if (memory_type && device >= 0)
            return device;
    }
    return mm_cuda_current_device(driver);
}
