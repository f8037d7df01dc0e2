#include "cuda/calls.h"

#include "cuda/array_size.h"
#include "cuda/ledger.h"
#include "cuda/queries.h"

/* A handler runs once its call has succeeded. `before` is the moment before it was made. */
typedef struct {
    const mm_cuda_driver *driver;
    mm_cuda_function function;
    uintptr_t caller;
    const uintptr_t *arguments;
    mm_cuda_moment before;
} finished_call;

static uint64_t output(const finished_call *call, int index)
{
    const uint64_t *place = (const uint64_t *)call->arguments[index];
    return place ? *place : 0;
}

static void nothing(const finished_call *call) { (void)call; }

static void look_up(const finished_call *call)
{
    void **function = (void **)call->arguments[1];
    if (function && *function)
        *function = mm_cuda_entry_point(*function);
}

/* Blocks. Every allocation function writes the block's name through its first argument. */

enum { CURRENT_DEVICE = INT32_MIN };

static void add_to_context(const finished_call *call, mm_cuda_kind kind, int space, uint64_t bytes)
{
    if (!bytes)
        return;
    int device = mm_cuda_current_device(call->driver);
    mm_cuda_block block = {.kind = kind,
                           .name = output(call, 0),
                           .bytes = bytes,
                           .space = space == CURRENT_DEVICE ? device : space,
                           .context = mm_cuda_current_context(call->driver),
                           .context_device = device};
    mm_cuda_add_block(&block, call->caller);
}

/* Pool and virtual memory outlive their context. */
static void add_to_process(const finished_call *call, mm_cuda_kind kind, int space)
{
    mm_cuda_block block = {
        .kind = kind, .name = output(call, 0), .bytes = call->arguments[1], .space = space};
    mm_cuda_add_block(&block, call->caller);
}

static void allocate_on_device(const finished_call *call)
{
    add_to_context(call, MM_CUDA_POINTER, CURRENT_DEVICE, call->arguments[1]);
}

static void allocate_rows(const finished_call *call)
{
    uint64_t pitch = output(call, 1), height = call->arguments[3];
    add_to_context(call, MM_CUDA_POINTER, CURRENT_DEVICE, pitch * height);
}

static void allocate_managed(const finished_call *call)
{
    add_to_context(call, MM_CUDA_POINTER, MM_CUDA_MANAGED, call->arguments[1]);
}

static void allocate_pinned(const finished_call *call)
{
    add_to_context(call, MM_CUDA_POINTER, MM_CUDA_PINNED, call->arguments[1]);
}

static void free_pointer(const finished_call *call)
{
    mm_cuda_drop_hold(MM_CUDA_POINTER, call->arguments[0], call->before);
}

/* Arrays */

static void add_array(const finished_call *call, const mm_cuda_array *array, unsigned levels)
{
    add_to_context(call, MM_CUDA_ARRAY, CURRENT_DEVICE, mm_cuda_array_bytes(array, levels));
}

static void create_flat_array(const finished_call *call)
{
    const mm_cuda_flat_array *flat = (const void *)call->arguments[1];
    mm_cuda_array array = {flat->width, flat->height, 0, flat->format, flat->channels, 0};
    add_array(call, &array, 1);
}

static void create_array(const finished_call *call)
{
    add_array(call, (const void *)call->arguments[1], 1);
}

static void create_mipmap(const finished_call *call)
{
    add_array(call, (const void *)call->arguments[1], (unsigned)call->arguments[2]);
}

static void destroy_array(const finished_call *call)
{
    mm_cuda_drop_hold(MM_CUDA_ARRAY, call->arguments[0], call->before);
}

/* Pools. While a stream is being captured, these calls only add nodes to a graph. */

static bool is_captured(const finished_call *call, int stream_index)
{
    bool per_thread = call->function == MM_cuMemAllocAsync_ptsz ||
                      call->function == MM_cuMemAllocFromPoolAsync_ptsz ||
                      call->function == MM_cuMemFreeAsync_ptsz;
    return mm_cuda_is_capturing(call->driver, call->arguments[stream_index], per_thread);
}

static void add_from_pool(const finished_call *call, int stream_index)
{
    uint64_t pointer = output(call, 0);
    if (pointer && call->arguments[1] && !is_captured(call, stream_index))
        add_to_process(call, MM_CUDA_POINTER, mm_cuda_space_of(call->driver, pointer));
}

static void allocate_async(const finished_call *call) { add_from_pool(call, 2); }

static void draw_on_pool(const finished_call *call) { add_from_pool(call, 3); }

static void free_async(const finished_call *call)
{
    if (!is_captured(call, 1))
        free_pointer(call);
}

/* Virtual memory */

static void create_handle(const finished_call *call)
{
    const mm_cuda_allocation_properties *properties = (const void *)call->arguments[2];
    bool on_device = properties->location_type == MM_CU_MEM_LOCATION_TYPE_DEVICE;
    add_to_process(call, MM_CUDA_HANDLE, on_device ? properties->location_id : MM_CUDA_PINNED);
}

/* An import matters only if it gives back one of this process's own handles. */
static void retain_handle(const finished_call *call)
{
    mm_cuda_add_hold(MM_CUDA_HANDLE, output(call, 0));
}

static void release_handle(const finished_call *call)
{
    mm_cuda_drop_hold(MM_CUDA_HANDLE, call->arguments[0], call->before);
}

static void map_handle(const finished_call *call)
{
    mm_cuda_add_mapping(call->arguments[0], call->arguments[1], call->arguments[3]);
}

static void unmap_range(const finished_call *call)
{
    mm_cuda_drop_mappings(call->arguments[0], call->arguments[1], call->before);
}

/* Contexts */

static void create_context(const finished_call *call) { mm_cuda_add_context(output(call, 0)); }

static void destroy_context(const finished_call *call)
{
    mm_cuda_end_context(call->arguments[0], call->before);
}

/* The context was current, and stays so unless this was its last use. */
static void detach_context(const finished_call *call)
{
    if (mm_cuda_current_context(call->driver) != call->arguments[0])
        destroy_context(call);
}

static void reset_primary(const finished_call *call)
{
    mm_cuda_end_primary_context((int)call->arguments[0], call->before);
}

static void end_primary_if_inactive(const finished_call *call, int device)
{
    if (!mm_cuda_primary_is_active(call->driver, device))
        mm_cuda_end_primary_context(device, call->before);
}

static void release_primary(const finished_call *call)
{
    end_primary_if_inactive(call, (int)call->arguments[0]);
}

/* That releases the primary context of a device which the call does not name. */
static void destroy_green_context(const finished_call *call)
{
    for (int device = mm_cuda_device_count(call->driver); device-- > 0;)
        end_primary_if_inactive(call, device);
}

__attribute__((visibility("hidden"))) extern const char __start_mm_forward[], __stop_mm_forward[];

/* Only the program's own call counts, not those that the driver makes to carry it out. */
static bool is_nested(const mm_cuda_call *call)
{
    return (call->caller > (uintptr_t)__start_mm_forward &&
            call->caller < (uintptr_t)__stop_mm_forward) ||
           mm_cuda_in_driver(call->driver, call->caller);
}

#define HANDLER(name, handler) handler,

int mm_cuda_handle(const mm_cuda_call *call)
{
    static void (*const handlers[])(const finished_call *) = {MM_CUDA_HOOKS(HANDLER)};
    if (!call->driver || is_nested(call))
        return mm_cuda_forward(call);
    finished_call finished = {call->driver, call->function, call->caller, call->arguments,
                              mm_cuda_now()};
    /* Another thread's last release may not have returned yet, and would find the context active
       again. A lock would be simpler, but the driver calls tools back, and those may retain too. */
    if (call->function == MM_cuDevicePrimaryCtxRetain)
        end_primary_if_inactive(&finished, (int)call->arguments[1]);
    int result = mm_cuda_forward(call);
    if (result == MM_CUDA_SUCCESS)
        handlers[call->function](&finished);
    return result;
}
