/* What each hooked driver call means for the ledger. An engine's hooks hand every call to
   mm_cuda_handle, and supply the two functions below it. */
#ifndef MM_CUDA_CALLS_H
#define MM_CUDA_CALLS_H

#include <stdint.h>

#include "cuda/drivers.h"

typedef struct {
    const mm_cuda_driver *driver; /* NULL if unknown: the call is then only forwarded */
    mm_cuda_function function;
    void *target;
    uintptr_t caller;
    uintptr_t arguments[MM_CUDA_ARGUMENTS]; /* the unused ones, and half of an int, are noise */
} mm_cuda_call;

/* Makes the call, accounts for it, and returns the driver's result. */
int mm_cuda_handle(const mm_cuda_call *call);

/* Calls the target without passing through its hook, and not by a tail call. It has a section to
   itself, since a return address in there shows a tail call from one driver function to another. */
__attribute__((section("mm_forward"), noinline)) int mm_cuda_forward(const mm_cuda_call *call);

/* What to give a program that asked cuGetProcAddress for the function at `address`. */
void *mm_cuda_entry_point(void *address);

/* Every hook has these parameters, and describes its call with MM_CUDA_CALL. */
#define MM_CUDA_HOOK_PARAMETERS uintptr_t a, uintptr_t b, uintptr_t c, uintptr_t d, uintptr_t e
#define MM_CUDA_CALL(driver, function, target)                                              \
    &(mm_cuda_call)                                                                         \
    {                                                                                       \
        driver, function, target, (uintptr_t)__builtin_return_address(0), { a, b, c, d, e } \
    }

#endif
