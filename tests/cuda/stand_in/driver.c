/* A driver with no GPU behind it. It hands out a freed address at once, and its functions call one
   another, as a real driver is free to. */
#define _GNU_SOURCE
#include "driver.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

/* The signatures are the driver's, and most of their parameters mean nothing here. */
#pragma GCC diagnostic ignored "-Wunused-parameter"

void (*stand_in_interlude)(void);

static CUresult after_interlude(CUresult result)
{
    if (stand_in_interlude)
        stand_in_interlude();
    return result;
}

/* Contexts */

typedef struct {
    CUdevice device;
    int uses;
} context_state;

static context_state primaries[STAND_IN_DEVICES], created[8];
static __thread __attribute__((tls_model("initial-exec"))) context_state *current;

CUresult cuInit(unsigned flags) { return CUDA_SUCCESS; }

CUresult cuDeviceGetCount(int *count)
{
    *count = STAND_IN_DEVICES;
    return CUDA_SUCCESS;
}

CUresult cuCtxCreate_v2(CUcontext *context, unsigned flags, CUdevice device)
{
    for (current = created; current->uses;)
        current++;
    *current = (context_state){device, 1};
    return cuCtxGetCurrent(context);
}

CUresult cuCtxDestroy_v2(CUcontext context)
{
    context_state *state = (context_state *)context;
    if (state < created || state >= created + 8 || !state->uses)
        return CUDA_ERROR_INVALID_CONTEXT;
    state->uses = 0;
    current = current == state ? NULL : current;
    return after_interlude(CUDA_SUCCESS);
}

CUresult cuCtxDestroy(CUcontext context) { return cuCtxDestroy_v2(context); }

CUresult cuCtxAttach(CUcontext *context, unsigned flags)
{
    current->uses++;
    return cuCtxGetCurrent(context);
}

CUresult cuCtxDetach(CUcontext context)
{
    if (--current->uses == 0)
        current = NULL;
    return CUDA_SUCCESS;
}

CUresult cuCtxSetCurrent(CUcontext context)
{
    current = (context_state *)context;
    return CUDA_SUCCESS;
}

CUresult cuCtxGetCurrent(CUcontext *context)
{
    *context = (CUcontext)current;
    return CUDA_SUCCESS;
}

CUresult cuCtxGetDevice(CUdevice *device)
{
    if (!current)
        return CUDA_ERROR_INVALID_CONTEXT;
    *device = current->device;
    return CUDA_SUCCESS;
}

CUresult cuDevicePrimaryCtxRetain(CUcontext *context, CUdevice device)
{
    primaries[device].device = device;
    primaries[device].uses++;
    *context = (CUcontext)&primaries[device];
    return CUDA_SUCCESS;
}

CUresult cuDevicePrimaryCtxRelease_v2(CUdevice device)
{
    if (!primaries[device].uses)
        return CUDA_ERROR_INVALID_CONTEXT;
    primaries[device].uses--;
    return after_interlude(CUDA_SUCCESS);
}

CUresult cuDevicePrimaryCtxRelease(CUdevice device) { return cuDevicePrimaryCtxRelease_v2(device); }
CUresult cuDevicePrimaryCtxReset_v2(CUdevice device) { return CUDA_SUCCESS; }
CUresult cuDevicePrimaryCtxReset(CUdevice device) { return cuDevicePrimaryCtxReset_v2(device); }

CUresult cuDevicePrimaryCtxGetState(CUdevice device, unsigned *flags, int *active)
{
    *flags = 0;
    *active = primaries[device].uses > 0;
    return CUDA_SUCCESS;
}

/* A retained primary context serves as a green one. */
CUresult cuGreenCtxDestroy(CUgreenCtx context)
{
    return cuDevicePrimaryCtxRelease_v2(((context_state *)context)->device);
}

/* Streams. At most one is being captured. */

static CUstream captured;

CUresult cuStreamBeginCapture(CUstream stream)
{
    captured = stream;
    return CUDA_SUCCESS;
}

CUresult cuStreamIsCapturing(CUstream stream, CUstreamCaptureStatus *status)
{
    int active = stream && stream == captured;
    *status = active ? CU_STREAM_CAPTURE_STATUS_ACTIVE : CU_STREAM_CAPTURE_STATUS_NONE;
    return CUDA_SUCCESS;
}

CUresult cuStreamIsCapturing_ptsz(CUstream stream, CUstreamCaptureStatus *status)
{
    return cuStreamIsCapturing(stream ? stream : PER_THREAD_STREAM, status);
}

/* Pointers. Each is a slot's number, and points at nothing. */

enum { SLOTS = 1 << 20, SLOT_SHIFT = 9 };

static struct {
    int live, next_spare;
    const CUmemPoolProps *pool;
} slots[SLOTS];
static int slots_used, first_spare;
static pthread_mutex_t slots_lock = PTHREAD_MUTEX_INITIALIZER;

static CUresult take_slot(CUdeviceptr *pointer, size_t bytes, const CUmemPoolProps *pool)
{
    if (bytes > STAND_IN_MOST_BYTES)
        return CUDA_ERROR_OUT_OF_MEMORY;
    pthread_mutex_lock(&slots_lock);
    int slot = first_spare ? first_spare : ++slots_used;
    first_spare = slots[slot].next_spare;
    slots[slot].live = 1;
    slots[slot].pool = pool;
    pthread_mutex_unlock(&slots_lock);
    *pointer = (CUdeviceptr)slot << SLOT_SHIFT;
    return CUDA_SUCCESS;
}

CUresult cuMemFree_v2(CUdeviceptr pointer)
{
    if (!current)
        return CUDA_ERROR_INVALID_CONTEXT;
    int slot = (int)(pointer >> SLOT_SHIFT);
    pthread_mutex_lock(&slots_lock);
    int live = slots[slot].live;
    if (live) {
        slots[slot].live = 0;
        slots[slot].next_spare = first_spare;
        first_spare = slot;
    }
    pthread_mutex_unlock(&slots_lock);
    return after_interlude(live ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE);
}

CUresult cuMemAlloc_v2(CUdeviceptr *pointer, size_t bytes)
{
    return current ? take_slot(pointer, bytes, NULL) : CUDA_ERROR_INVALID_CONTEXT;
}

CUresult cuMemAllocPitch_v2(CUdeviceptr *pointer, size_t *pitch, size_t width, size_t height,
                            unsigned element_bytes)
{
    size_t rounded = (width + STAND_IN_PITCH - 1) / STAND_IN_PITCH * STAND_IN_PITCH;
    CUresult result = cuMemAlloc_v2(pointer, rounded * height);
    *pitch = rounded;
    return result;
}

CUresult cuMemAllocManaged(CUdeviceptr *pointer, size_t bytes, unsigned flags)
{
    return cuMemAlloc_v2(pointer, bytes);
}

CUresult cuMemAllocHost_v2(void **pointer, size_t bytes)
{
    return cuMemAlloc_v2((CUdeviceptr *)pointer, bytes);
}

CUresult cuMemHostAlloc(void **pointer, size_t bytes, unsigned flags)
{
    return cuMemAllocHost_v2(pointer, bytes);
}

CUresult cuMemFreeHost(void *pointer) { return cuMemFree_v2((CUdeviceptr)pointer); }
CUresult cuMemHostRegister_v2(void *pointer, size_t bytes, unsigned flags) { return CUDA_SUCCESS; }

/* Arrays and handles are numbered like pointers, so that names of different kinds coincide. */

static CUresult new_name(void *name, uintptr_t *count)
{
    *(uintptr_t *)name = ++*count << SLOT_SHIFT;
    return CUDA_SUCCESS;
}

static uintptr_t arrays, handles;

CUresult cuArrayCreate_v2(CUarray *array, const CUDA_ARRAY_DESCRIPTOR *shape)
{
    return new_name(array, &arrays);
}

CUresult cuArray3DCreate_v2(CUarray *array, const CUDA_ARRAY3D_DESCRIPTOR *shape)
{
    return new_name(array, &arrays);
}

CUresult cuMipmappedArrayCreate(CUmipmappedArray *array, const CUDA_ARRAY3D_DESCRIPTOR *shape,
                                unsigned levels)
{
    return cuArray3DCreate_v2((CUarray *)array, shape);
}

CUresult cuArrayDestroy(CUarray array) { return CUDA_SUCCESS; }
CUresult cuMipmappedArrayDestroy(CUmipmappedArray array) { return CUDA_SUCCESS; }

/* Pools. A pool is the address of its properties, which the program keeps. */

CUresult cuMemPoolCreate(CUmemoryPool *pool, const CUmemPoolProps *properties)
{
    *pool = (CUmemoryPool)properties;
    return CUDA_SUCCESS;
}

CUresult cuMemAllocFromPoolAsync(CUdeviceptr *pointer, size_t bytes, CUmemoryPool pool,
                                 CUstream stream)
{
    *pointer = 0;
    return bytes ? take_slot(pointer, bytes, (const CUmemPoolProps *)pool) : CUDA_SUCCESS;
}

CUresult cuMemAllocFromPoolAsync_ptsz(CUdeviceptr *pointer, size_t bytes, CUmemoryPool pool,
                                      CUstream stream)
{
    return cuMemAllocFromPoolAsync(pointer, bytes, pool, stream);
}

CUresult cuMemAllocAsync(CUdeviceptr *pointer, size_t bytes, CUstream stream)
{
    return cuMemAllocFromPoolAsync(pointer, bytes, NULL, stream);
}

CUresult cuMemAllocAsync_ptsz(CUdeviceptr *pointer, size_t bytes, CUstream stream)
{
    return cuMemAllocAsync(pointer, bytes, stream);
}

CUresult cuMemFreeAsync(CUdeviceptr pointer, CUstream stream) { return cuMemFree_v2(pointer); }
CUresult cuMemFreeAsync_ptsz(CUdeviceptr pointer, CUstream stream) { return cuMemFree_v2(pointer); }

CUresult cuMemPoolImportPointer(CUdeviceptr *pointer, CUmemoryPool pool,
                                CUmemPoolPtrExportData *shared)
{
    return take_slot(pointer, 1, (const CUmemPoolProps *)pool);
}

CUresult cuPointerGetAttributes(unsigned count, CUpointer_attribute *attributes, void **answers,
                                CUdeviceptr pointer)
{
    const CUmemPoolProps *pool = slots[pointer >> SLOT_SHIFT].pool;
    int on_host = pool && pool->location.type != CU_MEM_LOCATION_TYPE_DEVICE;
    for (unsigned i = 0; i < count; i++) {
        int *answer = answers[i];
        if (attributes[i] == CU_POINTER_ATTRIBUTE_IS_MANAGED)
            *answer = pool && pool->allocType == CU_MEM_ALLOCATION_TYPE_MANAGED;
        else if (attributes[i] == CU_POINTER_ATTRIBUTE_MEMORY_TYPE)
            *answer = on_host ? CU_MEMORYTYPE_HOST : CU_MEMORYTYPE_DEVICE;
        else if (attributes[i] == CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL)
            *answer = pool ? pool->location.id : current->device;
        else
            return CUDA_ERROR_INVALID_VALUE;
    }
    return CUDA_SUCCESS;
}

/* Virtual memory. Only the latest mapping is remembered. */

static CUmemGenericAllocationHandle last_mapped;

CUresult cuMemCreate(CUmemGenericAllocationHandle *handle, size_t bytes,
                     const CUmemAllocationProp *properties, unsigned long long flags)
{
    return bytes > STAND_IN_MOST_BYTES ? CUDA_ERROR_OUT_OF_MEMORY : new_name(handle, &handles);
}

CUresult cuMemImportFromShareableHandle(CUmemGenericAllocationHandle *handle, void *shared,
                                        CUmemAllocationHandleType type)
{
    return new_name(handle, &handles);
}

CUresult cuMemRetainAllocationHandle(CUmemGenericAllocationHandle *handle, void *address)
{
    *handle = last_mapped;
    return CUDA_SUCCESS;
}

CUresult cuMemRelease(CUmemGenericAllocationHandle handle) { return CUDA_SUCCESS; }

CUresult cuMemAddressReserve(CUdeviceptr *address, size_t bytes, size_t alignment, CUdeviceptr hint,
                             unsigned long long flags)
{
    void *range = mmap((void *)hint, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    *address = (CUdeviceptr)range;
    return range == MAP_FAILED ? CUDA_ERROR_OUT_OF_MEMORY : CUDA_SUCCESS;
}

CUresult cuMemMap(CUdeviceptr address, size_t bytes, size_t offset,
                  CUmemGenericAllocationHandle handle, unsigned long long flags)
{
    if (offset)
        return CUDA_ERROR_INVALID_VALUE;
    last_mapped = handle;
    return CUDA_SUCCESS;
}

CUresult cuMemUnmap(CUdeviceptr address, size_t bytes) { return CUDA_SUCCESS; }

/* Look-up by a name without its suffix: the version and the flags choose among the exports. */

static void *exported(const char *name, const char *suffix)
{
#define ROW(function, ...) {#function, function},
    static const struct {
        const char *name;
        void *address;
    } rows[] = {STAND_IN_FUNCTIONS(ROW)};
    char whole[64];
    (void)snprintf(whole, sizeof whole, "%s%s", name, suffix);
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++)
        if (strcmp(rows[i].name, whole) == 0)
            return rows[i].address;
    return NULL;
}

CUresult cuGetProcAddress(const char *name, void **function, int version, cuuint64_t flags)
{
    int per_thread = (flags & CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM) != 0;
    *function = exported(name, per_thread ? "_ptsz" : version >= 12000 ? "_v2" : "");
    return *function ? CUDA_SUCCESS : CUDA_ERROR_NOT_FOUND;
}

CUresult cuGetProcAddress_v2(const char *name, void **function, int version, cuuint64_t flags,
                             CUdriverProcAddressQueryResult *status)
{
    return cuGetProcAddress(name, function, version, flags);
}
