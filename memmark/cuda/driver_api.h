/* The part of the CUDA driver's binary interface that the shim relies on, so that it builds with
   no toolkit. Where a toolkit is present, a test compares all this with cuda.h. */
#ifndef MM_CUDA_DRIVER_API_H
#define MM_CUDA_DRIVER_API_H

#include <stddef.h>

/* The functions that both engines hook, each with the handler of calls.c that gives its meaning.
   All return an int and take at most MM_CUDA_ARGUMENTS integers or pointers. Imports of
   pointers and cuMemHostRegister obtain no memory, so they are absent. */
#define MM_CUDA_HOOKS(HOOK)                             \
    HOOK(cuInit, nothing)                               \
    HOOK(cuGetProcAddress, look_up)                     \
    HOOK(cuGetProcAddress_v2, look_up)                  \
    HOOK(cuMemAlloc_v2, allocate_on_device)             \
    HOOK(cuMemAllocPitch_v2, allocate_rows)             \
    HOOK(cuMemAllocManaged, allocate_managed)           \
    HOOK(cuMemFree_v2, free_pointer)                    \
    HOOK(cuMemAllocHost_v2, allocate_pinned)            \
    HOOK(cuMemHostAlloc, allocate_pinned)               \
    HOOK(cuMemFreeHost, free_pointer)                   \
    HOOK(cuArrayCreate_v2, create_flat_array)           \
    HOOK(cuArray3DCreate_v2, create_array)              \
    HOOK(cuMipmappedArrayCreate, create_mipmap)         \
    HOOK(cuArrayDestroy, destroy_array)                 \
    HOOK(cuMipmappedArrayDestroy, destroy_array)        \
    HOOK(cuMemAllocAsync, allocate_async)               \
    HOOK(cuMemAllocAsync_ptsz, allocate_async)          \
    HOOK(cuMemAllocFromPoolAsync, draw_on_pool)         \
    HOOK(cuMemAllocFromPoolAsync_ptsz, draw_on_pool)    \
    HOOK(cuMemFreeAsync, free_async)                    \
    HOOK(cuMemFreeAsync_ptsz, free_async)               \
    HOOK(cuMemCreate, create_handle)                    \
    HOOK(cuMemRetainAllocationHandle, retain_handle)    \
    HOOK(cuMemImportFromShareableHandle, retain_handle) \
    HOOK(cuMemRelease, release_handle)                  \
    HOOK(cuMemMap, map_handle)                          \
    HOOK(cuMemUnmap, unmap_range)                       \
    HOOK(cuCtxCreate, create_context)                   \
    HOOK(cuCtxCreate_v2, create_context)                \
    HOOK(cuCtxCreate_v3, create_context)                \
    HOOK(cuCtxCreate_v4, create_context)                \
    HOOK(cuCtxDestroy, destroy_context)                 \
    HOOK(cuCtxDestroy_v2, destroy_context)              \
    HOOK(cuCtxDetach, detach_context)                   \
    HOOK(cuGreenCtxDestroy, destroy_green_context)      \
    HOOK(cuDevicePrimaryCtxRetain, nothing)             \
    HOOK(cuDevicePrimaryCtxRelease, release_primary)    \
    HOOK(cuDevicePrimaryCtxRelease_v2, release_primary) \
    HOOK(cuDevicePrimaryCtxReset, reset_primary)        \
    HOOK(cuDevicePrimaryCtxReset_v2, reset_primary)

/* The functions that the shim calls itself. None of them changes the driver's state. */
#define MM_CUDA_QUERIES(QUERY)        \
    QUERY(cuCtxGetCurrent)            \
    QUERY(cuCtxGetDevice)             \
    QUERY(cuDeviceGetCount)           \
    QUERY(cuDevicePrimaryCtxGetState) \
    QUERY(cuPointerGetAttributes)     \
    QUERY(cuStreamIsCapturing)        \
    QUERY(cuStreamIsCapturing_ptsz)

#define MM_CUDA_ENUMERATOR(name, ...) MM_##name,
typedef enum {
    MM_CUDA_HOOKS(MM_CUDA_ENUMERATOR) MM_CUDA_QUERIES(MM_CUDA_ENUMERATOR) MM_CUDA_FUNCTION_COUNT
} mm_cuda_function;

enum { MM_CUDA_HOOK_COUNT = MM_cuCtxGetCurrent, MM_CUDA_ARGUMENTS = 5 };

enum {
    MM_CUDA_SUCCESS = 0,
    MM_CU_MEMORYTYPE_HOST = 1,
    MM_CU_MEM_LOCATION_TYPE_DEVICE = 1,
    MM_CU_POINTER_ATTRIBUTE_MEMORY_TYPE = 2,
    MM_CU_POINTER_ATTRIBUTE_IS_MANAGED = 8,
    MM_CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL = 9,
    MM_CU_STREAM_CAPTURE_STATUS_NONE = 0,
    MM_CUDA_ARRAY3D_LAYERED = 0x01,
    MM_CUDA_ARRAY3D_CUBEMAP = 0x04,
    MM_CUDA_ARRAY3D_SPARSE = 0x40,
    MM_CUDA_ARRAY3D_DEFERRED_MAPPING = 0x80
};

/* CUDA_ARRAY_DESCRIPTOR */
typedef struct {
    size_t width, height;
    unsigned format, channels;
} mm_cuda_flat_array;

/* CUDA_ARRAY3D_DESCRIPTOR */
typedef struct {
    size_t width, height, depth;
    unsigned format, channels, flags;
} mm_cuda_array;

/* The start of CUmemAllocationProp */
typedef struct {
    int type, handle_types, location_type, location_id;
} mm_cuda_allocation_properties;

#endif
