/* Valgrind's function wrappers, which it finds by their names. They apply to the function's own
   address, so every route to the driver passes through them. */
#include <valgrind/valgrind.h>

#include "cuda/calls.h"
#include "cuda/nvtx.h"
#include "cuda/system.h"
#include "cuda/valgrind_reservations.h"
#include "elf/dynamic.h"

#define WRAPPER(type, soname, name, ...)                     \
    __attribute__((visibility("default")))                   \
    type I_WRAP_SONAME_FNNAME_ZU(soname, name)(__VA_ARGS__); \
    type I_WRAP_SONAME_FNNAME_ZU(soname, name)(__VA_ARGS__)

int mm_cuda_forward(const mm_cuda_call *call)
{
    OrigFn target = {.nraddr = (uintptr_t)call->target};
    const uintptr_t *words = call->arguments;
    int result;
    CALL_FN_W_5W(result, target, words[0], words[1], words[2], words[3], words[4]);
    return result;
}

void *mm_cuda_entry_point(void *address) { return address; }

static const mm_cuda_driver *known_driver(const mm_cuda_call *call)
{
    for (const mm_cuda_driver *driver = mm_cuda_drivers;
         driver < mm_cuda_drivers + MM_CUDA_MAX_DRIVERS; driver++)
        if (__atomic_load_n(&driver->functions[call->function], __ATOMIC_ACQUIRE) == call->target)
            return driver;
    return NULL;
}

static void prepare_driver(const mm_cuda_call *call)
{
    static mm_cuda_lock lock;
    struct dl_phdr_info object;
    if (!mm_loaded_at((uintptr_t)call->target, &object))
        return;
    mm_cuda_acquire(&lock);
    if (!known_driver(call))
        mm_cuda_add_driver(&object);
    mm_cuda_widen_reservations(&object);
    mm_cuda_release(&lock);
}

/* cuInit always prepares, since the driver may have been closed and loaded at the same address. */
static int handle(mm_cuda_call *call)
{
    if (call->function == MM_cuInit || !known_driver(call))
        prepare_driver(call);
    call->driver = known_driver(call);
    return mm_cuda_handle(call);
}

#define DRIVER_WRAPPER(name, handler)                                          \
    WRAPPER(int, libcudaZdsoZa, name, MM_CUDA_HOOK_PARAMETERS)                 \
    {                                                                          \
        OrigFn original;                                                       \
        VALGRIND_GET_ORIG_FN(original);                                        \
        return handle(MM_CUDA_CALL(NULL, MM_##name, (void *)original.nraddr)); \
    }

MM_CUDA_HOOKS(DRIVER_WRAPPER)

WRAPPER(char *, libcZdsoZa, getenv, const char *name)
{
    OrigFn original;
    char *value;
    VALGRIND_GET_ORIG_FN(original);
    CALL_FN_W_W(value, original, name);
    return mm_nvtx_variable(name, value, (uintptr_t)__builtin_return_address(0));
}
