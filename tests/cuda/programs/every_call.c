/* Each kind of memory in turn, with a marker wherever test_accounting.py expects a figure. */
#include "routes.h"

#define MARK VALGRIND_MEMMARK
#define GIB ((size_t)1 << 30)

static CUcontext first_primary;

FRAME void linear(void)
{
    CUdeviceptr plain = device_block(5 * GIB), rows = 0, managed = 0;
    size_t pitch = 0;
    OK(cuMemAllocPitch_v2, &rows, &pitch, 600, 10, 4);
    OK(cuMemAllocManaged, &managed, 3000, 1);
    use_primary(11);
    CUdeviceptr elsewhere = device_block(700);
    OK(cuCtxSetCurrent, first_primary);
    MARK("linear");
    OK(cuMemFree_v2, plain);
    OK(cuMemFree_v2, rows);
    OK(cuMemFree_v2, managed);
    OK(cuMemFree_v2, elsewhere);
    MARK("linear freed");
}

FRAME void pinned(void)
{
    static char own[4096];
    void *first = NULL, *second = NULL;
    OK(cuMemAllocHost_v2, &first, 100);
    OK(cuMemHostAlloc, &second, 20, 0);
    OK(cuMemHostRegister_v2, own, sizeof own, 0);
    MARK("pinned");
    OK(cuMemFreeHost, first);
    OK(cuMemFreeHost, second);
    MARK("pinned freed");
}

FRAME void failures(void)
{
    CUdeviceptr kept = device_block(100), refused = kept;
    CHECK(CU(cuMemAlloc_v2, &refused, 2 * STAND_IN_MOST_BYTES) == CUDA_ERROR_OUT_OF_MEMORY);
    CHECK(CU(cuCtxDestroy_v2, first_primary) == CUDA_ERROR_INVALID_CONTEXT);
    OK(cuCtxSetCurrent, NULL);
    CHECK(CU(cuMemFree_v2, kept) == CUDA_ERROR_INVALID_CONTEXT);
    OK(cuCtxSetCurrent, first_primary);
    MARK("failed calls");
    OK(cuMemFree_v2, kept);
    CHECK(CU(cuMemFree_v2, kept) == CUDA_ERROR_INVALID_VALUE);
}

FRAME void array(const char *label, CUDA_ARRAY3D_DESCRIPTOR shape)
{
    CUarray made = NULL;
    OK(cuArray3DCreate_v2, &made, &shape);
    MARK(label);
    OK(cuArrayDestroy, made);
}

FRAME void mipmap(const char *label, unsigned levels, CUDA_ARRAY3D_DESCRIPTOR shape)
{
    CUmipmappedArray made = NULL;
    OK(cuMipmappedArrayCreate, &made, &shape, levels);
    MARK(label);
    OK(cuMipmappedArrayDestroy, made);
}

FRAME void arrays(void)
{
    typedef CUDA_ARRAY3D_DESCRIPTOR shape;
    CUdeviceptr same_number = device_block(1);
    CUarray line = NULL;
    OK(cuArrayCreate_v2, &line, &(CUDA_ARRAY_DESCRIPTOR){100, 0, CU_AD_FORMAT_FLOAT, 2});
    CHECK((CUdeviceptr)line == same_number);
    MARK("1D array and a byte");
    OK(cuArrayDestroy, line);
    OK(cuMemFree_v2, same_number);
    array("3D array", (shape){10, 20, 30, CU_AD_FORMAT_HALF, 4, 0});
    array("compressed array", (shape){10, 8, 0, CU_AD_FORMAT_BC1_UNORM, 4, 0});
    array("video array", (shape){64, 32, 0, CU_AD_FORMAT_NV12, 3, 0});
    array("sparse array", (shape){64, 64, 0, CU_AD_FORMAT_FLOAT, 1, CUDA_ARRAY3D_SPARSE});
    mipmap("3D mipmap", 99, (shape){8, 4, 2, CU_AD_FORMAT_UNSIGNED_INT8, 1, 0});
    mipmap("layered mipmap", 2, (shape){8, 8, 5, CU_AD_FORMAT_FLOAT, 1, CUDA_ARRAY3D_LAYERED});
    MARK("arrays freed");
}

static CUmemoryPool pool_of(const CUmemPoolProps *properties)
{
    CUmemoryPool pool = NULL;
    OK(cuMemPoolCreate, &pool, properties);
    return pool;
}

static const CUmemPoolProps on_device_1 = {.location = {CU_MEM_LOCATION_TYPE_DEVICE, 1}};

FRAME void pools(void)
{
    static const CUmemPoolProps on_host = {.location = {CU_MEM_LOCATION_TYPE_HOST_NUMA, 1}};
    static const CUmemPoolProps managed = {.allocType = CU_MEM_ALLOCATION_TYPE_MANAGED};
    CUdeviceptr blocks[6], empty = 0;
    OK(cuMemAllocAsync, &blocks[0], 1, NULL);
    OK(cuMemAllocAsync_ptsz, &blocks[1], 20, NULL);
    OK(cuMemAllocFromPoolAsync, &blocks[2], 300, pool_of(&on_device_1), NULL);
    OK(cuMemAllocFromPoolAsync_ptsz, &blocks[3], 4000, pool_of(&on_device_1), NULL);
    OK(cuMemAllocFromPoolAsync, &blocks[4], 50, pool_of(&on_host), NULL);
    OK(cuMemAllocFromPoolAsync, &blocks[5], 60, pool_of(&managed), NULL);
    OK(cuMemAllocAsync, &empty, 0, NULL);
    MARK("pools");
    for (int i = 0; i < 6; i += 3) {
        OK(cuMemFreeAsync, blocks[i], NULL);
        OK(cuMemFreeAsync_ptsz, blocks[i + 1], NULL);
        OK(cuMemFree_v2, blocks[i + 2]);
    }
    MARK("pools freed");
}

FRAME void capture(void)
{
    CUstream stream = (CUstream)&stream;
    CUdeviceptr node = 0, real = 0;
    OK(cuStreamBeginCapture, stream);
    OK(cuMemAllocAsync, &node, 1000, stream);
    OK(cuMemFreeAsync, node, stream);
    OK(cuMemAllocFromPoolAsync, &node, 1000, pool_of(&on_device_1), stream);
    OK(cuStreamBeginCapture, PER_THREAD_STREAM);
    OK(cuMemAllocAsync_ptsz, &node, 1000, NULL);
    OK(cuMemAllocFromPoolAsync_ptsz, &node, 1000, pool_of(&on_device_1), NULL);
    OK(cuMemAllocAsync, &real, 7, NULL);
    MARK("capture");
    OK(cuStreamBeginCapture, NULL);
    OK(cuMemFreeAsync, real, NULL);
}

INLINED CUmemGenericAllocationHandle physical(size_t bytes, int location_type, int id)
{
    CUmemGenericAllocationHandle handle = 0;
    OK(cuMemCreate, &handle, bytes, &(CUmemAllocationProp){.location = {location_type, id}}, 0);
    return handle;
}

FRAME void virtual_memory(void)
{
    const CUdeviceptr base = GIB;
    CUmemGenericAllocationHandle twice = physical(4096, CU_MEM_LOCATION_TYPE_DEVICE, 1), again = 0;
    CUmemGenericAllocationHandle on_host = physical(8192, CU_MEM_LOCATION_TYPE_HOST_NUMA, 0);
    MARK("created");
    OK(cuMemRelease, on_host);
    OK(cuMemMap, base, 4096, 0, twice, 0);
    OK(cuMemMap, base + 4096, 4096, 0, twice, 0);
    CHECK(CU(cuMemMap, base + 8192, 4096, 1, twice, 0) == CUDA_ERROR_INVALID_VALUE);
    OK(cuMemRelease, twice);
    OK(cuMemUnmap, base, 4096);
    MARK("held by a mapping");
    OK(cuMemRetainAllocationHandle, &again, (void *)(base + 5000));
    OK(cuMemUnmap, base + 4096, 4096);
    MARK("held by a retained handle");
    OK(cuMemRelease, again);
    MARK("no longer held");

    static const int pages[] = {0, 1, 3, 4, 5};
    for (int i = 0; i < 5; i++) {
        CUmemGenericAllocationHandle piece = physical(4096, CU_MEM_LOCATION_TYPE_DEVICE, 0);
        OK(cuMemMap, base + pages[i] * 4096UL, 4096, 0, piece, 0);
        OK(cuMemRelease, piece);
    }
    OK(cuMemUnmap, base, 5 * 4096UL);
    MARK("four of five unmapped at once");
    OK(cuMemUnmap, base + 5 * 4096UL, 4096);
}

FRAME void imports(void)
{
    CUdeviceptr pointer = 0;
    CUmemGenericAllocationHandle handle = 0;
    OK(cuMemPoolImportPointer, &pointer, pool_of(&on_device_1), NULL);
    OK(cuMemImportFromShareableHandle, &handle, NULL, 1);
    OK(cuMemMap, GIB, 4096, 0, handle, 0);
    MARK("imports");
    OK(cuMemFree_v2, pointer);
    OK(cuMemRelease, handle);
    OK(cuMemUnmap, GIB, 4096);
}

/* 110 bytes on the device, 2 managed and 3 pinned. */
FRAME void fill_context(void)
{
    CUdeviceptr managed = 0;
    void *host = NULL;
    CUarray line = NULL;
    device_block(100);
    OK(cuArrayCreate_v2, &line, &(CUDA_ARRAY_DESCRIPTOR){10, 0, CU_AD_FORMAT_UNSIGNED_INT8, 1});
    OK(cuMemAllocManaged, &managed, 2, 1);
    OK(cuMemAllocHost_v2, &host, 3);
}

static CUcontext filled_context(CUdevice device)
{
    CUcontext context = NULL;
    OK(cuCtxCreate_v2, &context, 0, device);
    fill_context();
    return context;
}

FRAME void created_contexts(void)
{
    CUcontext first = filled_context(0), second = filled_context(0), third = filled_context(0);
    OK(cuCtxDestroy_v2, first);
    MARK("one of three destroyed");
    OK(cuCtxDestroy, second);
    OK(cuCtxAttach, &third, 0);
    OK(cuCtxDetach, third);
    MARK("two destroyed, one detached but in use");
    OK(cuCtxDetach, third);
    MARK("all three gone");
}

FRAME void primary_contexts(void)
{
    filled_context(1);
    CUdeviceptr pooled = 0;
    use_primary(1);
    OK(cuMemAllocAsync, &pooled, 1000, NULL);
    physical(10000, CU_MEM_LOCATION_TYPE_DEVICE, 1);
    fill_context();
    OK(cuCtxSetCurrent, first_primary);
    fill_context();
    OK(cuDevicePrimaryCtxReset_v2, 1);
    MARK("device 1 reset");
    OK(cuDevicePrimaryCtxReset, 0);
    MARK("device 0 reset");

    fill_context();
    use_primary(0);
    OK(cuDevicePrimaryCtxRelease_v2, 0);
    MARK("released but retained");
    OK(cuDevicePrimaryCtxRelease_v2, 0);
    MARK("released for good");
    use_primary(0);
    fill_context();
    OK(cuDevicePrimaryCtxRelease, 0);
    MARK("released by the old name");
    CUgreenCtx green = (CUgreenCtx)use_primary(0);
    fill_context();
    OK(cuGreenCtxDestroy, green);
    MARK("released by a green context");
}

int main(void)
{
    OK(cuInit, 0);
    first_primary = use_primary(0);
    arrays();
    linear();
    pinned();
    failures();
    pools();
    capture();
    virtual_memory();
    imports();
    created_contexts();
    primary_contexts();
    return 0;
}
