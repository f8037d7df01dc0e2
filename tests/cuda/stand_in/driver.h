/* The driver API as far as the stand-in has it. With -DWITH_TOOLKIT NVIDIA's own header takes the
   place of these declarations, which proves them. */
#ifndef STAND_IN_DRIVER_H
#define STAND_IN_DRIVER_H

#include <stddef.h>
#include <stdint.h>

#ifdef WITH_TOOLKIT
#define __CUDA_API_VERSION_INTERNAL /* declares every version of a function under its own name */
#include <cuda.h>
#else
typedef enum {
    CUDA_SUCCESS = 0,
    CUDA_ERROR_INVALID_VALUE = 1,
    CUDA_ERROR_OUT_OF_MEMORY = 2,
    CUDA_ERROR_INVALID_CONTEXT = 201,
    CUDA_ERROR_NOT_FOUND = 500
} CUresult;
typedef enum {
    CU_STREAM_CAPTURE_STATUS_NONE,
    CU_STREAM_CAPTURE_STATUS_ACTIVE
} CUstreamCaptureStatus;
typedef enum {
    CU_POINTER_ATTRIBUTE_MEMORY_TYPE = 2,
    CU_POINTER_ATTRIBUTE_IS_MANAGED = 8,
    CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL = 9
} CUpointer_attribute;
enum { CU_MEMORYTYPE_HOST = 1, CU_MEMORYTYPE_DEVICE = 2 };
enum { CU_MEM_LOCATION_TYPE_DEVICE = 1, CU_MEM_LOCATION_TYPE_HOST_NUMA = 3 };
enum { CU_MEM_ALLOCATION_TYPE_PINNED = 1, CU_MEM_ALLOCATION_TYPE_MANAGED = 2 };
enum { CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM = 2 };
enum {
    CU_AD_FORMAT_UNSIGNED_INT8 = 0x01,
    CU_AD_FORMAT_HALF = 0x10,
    CU_AD_FORMAT_FLOAT = 0x20,
    CU_AD_FORMAT_BC1_UNORM = 0x91,
    CU_AD_FORMAT_NV12 = 0xb0
};
enum { CUDA_ARRAY3D_LAYERED = 0x01, CUDA_ARRAY3D_SPARSE = 0x40 };

typedef int CUdevice, CUdriverProcAddressQueryResult, CUmemAllocationHandleType;
typedef unsigned long long CUdeviceptr, CUmemGenericAllocationHandle;
typedef uint64_t cuuint64_t;
typedef struct CUmemPoolPtrExportData CUmemPoolPtrExportData;
typedef void *CUcontext, *CUgreenCtx, *CUstream, *CUmemoryPool, *CUarray, *CUmipmappedArray;
typedef struct {
    size_t Width, Height;
    unsigned Format, NumChannels;
} CUDA_ARRAY_DESCRIPTOR;
typedef struct {
    size_t Width, Height, Depth;
    unsigned Format, NumChannels, Flags;
} CUDA_ARRAY3D_DESCRIPTOR;
typedef struct {
    int type, id;
} CUmemLocation;
typedef struct {
    int type, requestedHandleTypes;
    CUmemLocation location;
} CUmemAllocationProp;
typedef struct {
    int allocType, handleTypes;
    CUmemLocation location;
} CUmemPoolProps;
#endif

#define STAND_IN_FUNCTIONS(F)                                                                      \
    F(cuInit, unsigned flags)                                                                      \
    F(cuGetProcAddress, const char *name, void **function, int version, cuuint64_t flags)          \
    F(cuGetProcAddress_v2, const char *name, void **function, int version, cuuint64_t flags,       \
      CUdriverProcAddressQueryResult *status)                                                      \
    F(cuDeviceGetCount, int *count)                                                                \
    F(cuCtxCreate_v2, CUcontext *context, unsigned flags, CUdevice device)                         \
    F(cuCtxDestroy, CUcontext context)                                                             \
    F(cuCtxDestroy_v2, CUcontext context)                                                          \
    F(cuCtxAttach, CUcontext *context, unsigned flags)                                             \
    F(cuCtxDetach, CUcontext context)                                                              \
    F(cuCtxSetCurrent, CUcontext context)                                                          \
    F(cuCtxGetCurrent, CUcontext *context)                                                         \
    F(cuCtxGetDevice, CUdevice *device)                                                            \
    F(cuGreenCtxDestroy, CUgreenCtx context)                                                       \
    F(cuDevicePrimaryCtxRetain, CUcontext *context, CUdevice device)                               \
    F(cuDevicePrimaryCtxRelease, CUdevice device)                                                  \
    F(cuDevicePrimaryCtxRelease_v2, CUdevice device)                                               \
    F(cuDevicePrimaryCtxReset, CUdevice device)                                                    \
    F(cuDevicePrimaryCtxReset_v2, CUdevice device)                                                 \
    F(cuDevicePrimaryCtxGetState, CUdevice device, unsigned *flags, int *active)                   \
    F(cuStreamIsCapturing, CUstream stream, CUstreamCaptureStatus *status)                         \
    F(cuStreamIsCapturing_ptsz, CUstream stream, CUstreamCaptureStatus *status)                    \
    F(cuStreamBeginCapture, CUstream stream)                                                       \
    F(cuPointerGetAttributes, unsigned count, CUpointer_attribute *attributes, void **answers,     \
      CUdeviceptr pointer)                                                                         \
    F(cuMemAlloc_v2, CUdeviceptr *pointer, size_t bytes)                                           \
    F(cuMemAllocPitch_v2, CUdeviceptr *pointer, size_t *pitch, size_t width, size_t height,        \
      unsigned element_bytes)                                                                      \
    F(cuMemAllocManaged, CUdeviceptr *pointer, size_t bytes, unsigned flags)                       \
    F(cuMemFree_v2, CUdeviceptr pointer)                                                           \
    F(cuMemAllocHost_v2, void **pointer, size_t bytes)                                             \
    F(cuMemHostAlloc, void **pointer, size_t bytes, unsigned flags)                                \
    F(cuMemFreeHost, void *pointer)                                                                \
    F(cuMemHostRegister_v2, void *pointer, size_t bytes, unsigned flags)                           \
    F(cuArrayCreate_v2, CUarray *array, const CUDA_ARRAY_DESCRIPTOR *shape)                        \
    F(cuArray3DCreate_v2, CUarray *array, const CUDA_ARRAY3D_DESCRIPTOR *shape)                    \
    F(cuMipmappedArrayCreate, CUmipmappedArray *array, const CUDA_ARRAY3D_DESCRIPTOR *shape,       \
      unsigned levels)                                                                             \
    F(cuArrayDestroy, CUarray array)                                                               \
    F(cuMipmappedArrayDestroy, CUmipmappedArray array)                                             \
    F(cuMemPoolCreate, CUmemoryPool *pool, const CUmemPoolProps *properties)                       \
    F(cuMemPoolImportPointer, CUdeviceptr *pointer, CUmemoryPool pool,                             \
      CUmemPoolPtrExportData *shared)                                                              \
    F(cuMemAllocAsync, CUdeviceptr *pointer, size_t bytes, CUstream stream)                        \
    F(cuMemAllocAsync_ptsz, CUdeviceptr *pointer, size_t bytes, CUstream stream)                   \
    F(cuMemAllocFromPoolAsync, CUdeviceptr *pointer, size_t bytes, CUmemoryPool pool,              \
      CUstream stream)                                                                             \
    F(cuMemAllocFromPoolAsync_ptsz, CUdeviceptr *pointer, size_t bytes, CUmemoryPool pool,         \
      CUstream stream)                                                                             \
    F(cuMemFreeAsync, CUdeviceptr pointer, CUstream stream)                                        \
    F(cuMemFreeAsync_ptsz, CUdeviceptr pointer, CUstream stream)                                   \
    F(cuMemCreate, CUmemGenericAllocationHandle *handle, size_t bytes,                             \
      const CUmemAllocationProp *properties, unsigned long long flags)                             \
    F(cuMemImportFromShareableHandle, CUmemGenericAllocationHandle *handle, void *shared,          \
      CUmemAllocationHandleType type)                                                              \
    F(cuMemRetainAllocationHandle, CUmemGenericAllocationHandle *handle, void *address)            \
    F(cuMemRelease, CUmemGenericAllocationHandle handle)                                           \
    F(cuMemAddressReserve, CUdeviceptr *address, size_t bytes, size_t alignment, CUdeviceptr hint, \
      unsigned long long flags)                                                                    \
    F(cuMemMap, CUdeviceptr address, size_t bytes, size_t offset,                                  \
      CUmemGenericAllocationHandle handle, unsigned long long flags)                               \
    F(cuMemUnmap, CUdeviceptr address, size_t bytes)

#define DECLARE(name, ...) CUresult name(__VA_ARGS__);
STAND_IN_FUNCTIONS(DECLARE)

enum { STAND_IN_DEVICES = 12, STAND_IN_PITCH = 512 };

/* Larger allocations fail. */
#define STAND_IN_MOST_BYTES ((size_t)1 << 40)

/* CU_STREAM_PER_THREAD */
#define PER_THREAD_STREAM ((CUstream)2)

/* While set, cuMemFree, cuCtxDestroy and cuDevicePrimaryCtxRelease call it just before they return.
 */
extern void (*stand_in_interlude)(void);

#endif
