#include "cuda/valgrind_reservations.h"

#include <stdbool.h>
#include <string.h>
#include <sys/mman.h>

#include "cuda/system.h"
#include "elf/dynamic.h"

#define GIB ((uintptr_t)1 << 30)

/* Above Valgrind's space, and below where the kernel puts anything. */
#define FAR_START ((uintptr_t)0x100000000000)
#define FAR_BYTES ((uintptr_t)0x400000000000)

static bool is_granted(uintptr_t address, size_t bytes)
{
    void *trial = mm_cuda_map(address, bytes, PROT_NONE);
    if (trial)
        mm_cuda_unmap(trial, bytes);
    return (uintptr_t)trial == address;
}

/* Goes round the far range, so that two threads are not given the same place. 0 if it is full. */
static uintptr_t far_place(size_t bytes)
{
    static uintptr_t handed_out;
    uintptr_t step = (bytes + GIB - 1) & -GIB;
    for (uintptr_t tried = step; tried <= FAR_BYTES; tried += step) {
        uintptr_t offset = __atomic_fetch_add(&handed_out, step, __ATOMIC_RELAXED) % FAR_BYTES;
        if (offset + step <= FAR_BYTES && is_granted(FAR_START + offset, bytes))
            return FAR_START + offset;
    }
    return 0;
}

static void *map_for_driver(void *hint, size_t bytes, int protection, int flags, int file,
                            off_t offset)
{
    if (bytes >= GIB && bytes <= FAR_BYTES && !(flags & (MAP_FIXED | MAP_FIXED_NOREPLACE)) &&
        !(hint && is_granted((uintptr_t)hint, bytes)))
        hint = (void *)far_place(bytes);
    return mmap(hint, bytes, protection, flags, file, offset);
}

static void rebind_mmap(const mm_loaded *driver, const char *name, void **slot, void *unused)
{
    (void)unused;
    if ((strcmp(name, "mmap") == 0 || strcmp(name, "mmap64") == 0) && *slot != map_for_driver)
        mm_loaded_patch(driver, slot, (uintptr_t)map_for_driver, true);
}

void mm_cuda_widen_reservations(const struct dl_phdr_info *driver)
{
    mm_loaded_imports(driver, rebind_mmap, NULL);
}
