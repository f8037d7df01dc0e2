/* What the program holds from the driver, and what keeps each block alive. It tells the recorder
   when a block begins and ends, and knows nothing of hooks. Thread-safe.

   A free is entered only after it has succeeded, and by then another thread may have been given the
   same address or handle. So whatever ends a block takes a `moment`, read before the driver was
   called, and spares all that came later; and a new block ends an older one of the same name. */
#ifndef MM_CUDA_LEDGER_H
#define MM_CUDA_LEDGER_H

#include <stdint.h>

typedef uint64_t mm_cuda_moment;

/* Names of different kinds may be equal numbers. */
typedef enum { MM_CUDA_POINTER, MM_CUDA_ARRAY, MM_CUDA_HANDLE } mm_cuda_kind;

/* A space is one of these, or a device's ordinal. */
enum { MM_CUDA_MANAGED = -1, MM_CUDA_PINNED = -2 };

typedef struct {
    mm_cuda_kind kind;
    uint64_t name;
    uint64_t bytes;
    int space;
    uint64_t context; /* whose end frees the block, or 0 */
    int context_device;
} mm_cuda_block;

mm_cuda_moment mm_cuda_now(void);

/* Begins a block that is held once. Its call stack starts at the return address `caller`. */
void mm_cuda_add_block(const mm_cuda_block *block, uintptr_t caller);

/* A block ends when its last hold is dropped. Unknown names, such as imports, are ignored. */
void mm_cuda_add_hold(mm_cuda_kind kind, uint64_t name);
void mm_cuda_drop_hold(mm_cuda_kind kind, uint64_t name, mm_cuda_moment before);

/* A mapping is a hold on its handle. One range may cover many mappings. */
void mm_cuda_add_mapping(uint64_t address, uint64_t bytes, uint64_t handle);
void mm_cuda_drop_mappings(uint64_t address, uint64_t bytes, mm_cuda_moment before);

/* A context that was not added is its device's primary context, or a green one that shares it.
   Ending either kind visits every block. */
void mm_cuda_add_context(uint64_t context);
void mm_cuda_end_context(uint64_t context, mm_cuda_moment before);
void mm_cuda_end_primary_context(int device, mm_cuda_moment before);

#endif
