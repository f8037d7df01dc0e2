/* The copies of libcuda that are loaded. There may be several: under WSL one forwards to another,
   and a toolkit's stub may be loaded beside the real one. */
#ifndef MM_CUDA_DRIVERS_H
#define MM_CUDA_DRIVERS_H

#include <link.h>
#include <stdbool.h>
#include <stdint.h>

#include "cuda/driver_api.h"

enum { MM_CUDA_MAX_DRIVERS = 4 };

typedef struct {
    uintptr_t base, end;
    void *functions[MM_CUDA_FUNCTION_COUNT]; /* the driver's own; NULL where it has none */
} mm_cuda_driver;

extern mm_cuda_driver mm_cuda_drivers[MM_CUDA_MAX_DRIVERS];
extern const char *const mm_cuda_function_names[MM_CUDA_FUNCTION_COUNT];

/* Notes a newly loaded object, in the place of one that has been closed. NULL if it is no driver,
   or one too many. Calls must not overlap. */
mm_cuda_driver *mm_cuda_add_driver(const struct dl_phdr_info *object);

/* Whether `address` is in `known`, which is loaded, or in another driver that still is. */
bool mm_cuda_in_driver(const mm_cuda_driver *known, uintptr_t address);

#endif
