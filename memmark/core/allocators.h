/* What a call of an allocator function means, by its arguments and result. */
#ifndef MM_ALLOCATORS_H
#define MM_ALLOCATORS_H

#include "allocators.def"
#include "base.h"

typedef enum {
    MM_CALL_ALLOC,
    MM_CALL_ALLOC_OUT, /* returns 0 and stores the block through a pointer */
    MM_CALL_STRING,    /* returns a copy of a string */
    MM_CALL_NEW,       /* may run the program's new_handler, and throw */
    MM_CALL_FREE,
    MM_CALL_REALLOC,
    MM_CALL_REALLOC_OR_FREE,
    MM_CALL_RESIZE /* in place; returns the usable size */
} mm_call_kind;

enum { MM_ARG__ = -1, MM_ARG_0, MM_ARG_1, MM_ARG_2, MM_ARG_3 };

typedef struct {
    mm_call_kind kind;
    int8_t block, size, count;
} mm_signature;

#define MM_SIGNATURE(kind, block, size, count)                        \
    {                                                                 \
        MM_CALL_##kind, MM_ARG_##block, MM_ARG_##size, MM_ARG_##count \
    }

MM_INLINE bool mm_call_resizes(mm_signature call) { return call.kind >= MM_CALL_REALLOC; }

MM_INLINE mm_addr mm_call_block(mm_signature call, const uintptr_t *arguments)
{
    return call.block < 0 ? 0 : arguments[call.block];
}

MM_INLINE uint64_t mm_call_size(mm_signature call, const uintptr_t *arguments)
{
    uint64_t size = call.size < 0 ? 0 : arguments[call.size];
    if (call.count >= 0 && __builtin_mul_overflow(size, arguments[call.count], &size))
        return UINT64_MAX;
    return size;
}

/* The block that a finished call gave, or 0. `block` and `*size` come from its arguments. */
MM_INLINE mm_addr mm_call_result(mm_signature call, mm_addr block, uint64_t *size, uintptr_t result)
{
    if (call.kind == MM_CALL_ALLOC_OUT)
        return (int)result ? 0 : *(const mm_addr *)block;
    if (call.kind == MM_CALL_RESIZE)
        return result >= *size ? block : 0;
    if (call.kind == MM_CALL_STRING && result)
        *size = mm_length((const char *)result) + 1;
    return result;
}

/* Whether a resize that gave no block has freed the old one. */
MM_INLINE bool mm_call_frees_on_null(mm_signature call, uint64_t size)
{
    return size == 0 || call.kind == MM_CALL_REALLOC_OR_FREE;
}

/* Whether it is some allocator's malloc, so that its object is an allocator. */
bool mm_is_malloc(const char *symbol);

/* The function with this symbol name, or NULL. It may have a version, or jemalloc's prefix. */
const mm_signature *mm_allocator_named(const char *symbol);

#endif
