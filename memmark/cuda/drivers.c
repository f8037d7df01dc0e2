#include "cuda/drivers.h"

#include "elf/dynamic.h"

mm_cuda_driver mm_cuda_drivers[MM_CUDA_MAX_DRIVERS];

#define NAME(name, ...) #name,
const char *const mm_cuda_function_names[] = {MM_CUDA_HOOKS(NAME) MM_CUDA_QUERIES(NAME)};

static bool is_driver(const struct dl_phdr_info *object)
{
    return mm_loaded_is(object, "libcuda.so");
}

static bool is_loaded(const mm_cuda_driver *driver)
{
    struct dl_phdr_info object;
    return driver->end && mm_loaded_at(driver->end - 1, &object) &&
           object.dlpi_addr == driver->base && is_driver(&object);
}

/* Forgets every closed driver, since the new one may lie across its addresses. */
static mm_cuda_driver *place_for(const struct dl_phdr_info *object)
{
    mm_cuda_driver *place = NULL;
    for (int i = MM_CUDA_MAX_DRIVERS; i-- > 0;) {
        mm_cuda_driver *driver = &mm_cuda_drivers[i];
        if (driver->base == object->dlpi_addr || !is_loaded(driver)) {
            *driver = (mm_cuda_driver){0};
            place = driver;
        }
    }
    return place;
}

mm_cuda_driver *mm_cuda_add_driver(const struct dl_phdr_info *object)
{
    mm_cuda_driver *driver = is_driver(object) ? place_for(object) : NULL;
    if (!driver)
        return NULL;
    const ElfW(Phdr) *last = object->dlpi_phdr + object->dlpi_phnum - 1;
    while (last->p_type != PT_LOAD)
        last--;
    driver->base = object->dlpi_addr;
    driver->end = object->dlpi_addr + last->p_vaddr + last->p_memsz;
    /* Backwards, so that a thread which finds a hooked function here finds the queries too. */
    for (int i = MM_CUDA_FUNCTION_COUNT; i-- > 0;)
        __atomic_store_n(&driver->functions[i], mm_loaded_export(object, mm_cuda_function_names[i]),
                         __ATOMIC_RELEASE);
    return driver;
}

bool mm_cuda_in_driver(const mm_cuda_driver *known, uintptr_t address)
{
    for (int i = 0; i < MM_CUDA_MAX_DRIVERS; i++) {
        mm_cuda_driver *driver = &mm_cuda_drivers[i];
        if (address >= driver->base && address < driver->end &&
            (driver == known || is_loaded(driver)))
            return true;
    }
    return false;
}
