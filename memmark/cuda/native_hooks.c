#include "cuda/native_hooks.h"

#include "cuda/calls.h"
#include "cuda/nvtx.h"
#include "elf/dynamic.h"
#include "native/redirect.h"

/* A hook is told nothing but its arguments, so each place for a driver has a set of its own. */
#define DEFINE_HOOK(place, name)                                                              \
    static int name##_hook##place(MM_CUDA_HOOK_PARAMETERS)                                    \
    {                                                                                         \
        const mm_cuda_driver *driver = &mm_cuda_drivers[place];                               \
        return mm_cuda_handle(MM_CUDA_CALL(driver, MM_##name, driver->functions[MM_##name])); \
    }
#define DEFINE_HOOKS(name, handler) \
    DEFINE_HOOK(0, name) DEFINE_HOOK(1, name) DEFINE_HOOK(2, name) DEFINE_HOOK(3, name)
#define LIST_HOOKS(name, handler) {name##_hook0, name##_hook1, name##_hook2, name##_hook3},
_Static_assert(MM_CUDA_MAX_DRIVERS == 4, "one set of hooks for each");

MM_CUDA_HOOKS(DEFINE_HOOKS)

static void *const hooks[MM_CUDA_HOOK_COUNT][MM_CUDA_MAX_DRIVERS] = {MM_CUDA_HOOKS(LIST_HOOKS)};

int mm_cuda_forward(const mm_cuda_call *call)
{
    int (*target)(MM_CUDA_HOOK_PARAMETERS) = call->target;
    const uintptr_t *words = call->arguments;
    volatile int result = target(words[0], words[1], words[2], words[3], words[4]);
    return result;
}

/* By address, since only the driver knows which version of a name it hands out. */
void *mm_cuda_entry_point(void *address)
{
    for (int place = 0; place < MM_CUDA_MAX_DRIVERS; place++)
        for (int i = 0; i < MM_CUDA_HOOK_COUNT; i++)
            if (mm_cuda_drivers[place].functions[i] == address)
                return hooks[i][place];
    return address;
}

static void hook_driver(const struct dl_phdr_info *object, mm_cuda_driver *driver)
{
    mm_redirect redirects[MM_CUDA_HOOK_COUNT];
    for (int i = 0; i < MM_CUDA_HOOK_COUNT; i++)
        redirects[i] = (mm_redirect){mm_cuda_function_names[i], hooks[i][driver - mm_cuda_drivers],
                                     &driver->functions[i]};
    mm_redirect_exports(object, redirects, MM_CUDA_HOOK_COUNT);
}

static char *(*real_getenv)(const char *name);

static char *getenv_hook(const char *name)
{
    return mm_nvtx_variable(name, real_getenv(name), (uintptr_t)__builtin_return_address(0));
}

void mm_cuda_object_loaded(const struct dl_phdr_info *object)
{
    mm_cuda_driver *driver = mm_cuda_add_driver(object);
    if (driver)
        hook_driver(object, driver);
    else if (!real_getenv && mm_loaded_is(object, "libc.so"))
        mm_redirect_exports(object, &(mm_redirect){"getenv", getenv_hook, (void **)&real_getenv},
                            1);
}
