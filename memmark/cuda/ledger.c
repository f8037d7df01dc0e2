#include "cuda/ledger.h"

#include <stdbool.h>
#include <string.h>
#include <valgrind/memmark.h>

#include "cuda/system.h"
#include "cuda/table.h"

/* The recorder knows a block by its birth, which unlike its name is never used again. */
typedef struct {
    mm_cuda_entry entry;
    mm_cuda_moment birth;
    uint64_t holds;
    uint64_t context;
    int space;
    int primary_device; /* -1 unless a primary context owns it */
} live_block;

typedef struct {
    mm_cuda_entry entry;
    mm_cuda_moment birth;
    uint64_t bytes;
    uint64_t handle;
} mapping;

typedef struct {
    mm_cuda_entry entry;
    mm_cuda_moment birth;
} created_context;

/* Requests are sent under the lock, so that the recorder sees them in the ledger's order. */
static mm_cuda_lock lock;
static mm_cuda_moment latest;
static mm_cuda_table blocks = {.entry_bytes = sizeof(live_block)};
static mm_cuda_table mappings = {.entry_bytes = sizeof(mapping)};
static mm_cuda_table contexts = {.entry_bytes = sizeof(created_context)};

mm_cuda_moment mm_cuda_now(void) { return __atomic_load_n(&latest, __ATOMIC_ACQUIRE); }

static mm_cuda_moment tick(void) { return __atomic_add_fetch(&latest, 1, __ATOMIC_ACQ_REL); }

static void tell_recorder(enum memmark_request request, const live_block *block, uint64_t bytes,
                          uintptr_t caller)
{
    static const char prefix[] = {'c', 'u', 'd', 'a', ':'};
    char text[sizeof "cuda:2147483647"] = "";
    const char *space = block->space == MM_CUDA_MANAGED ? "cuda:managed" : "cuda:pinned";
    if (block->space >= 0) {
        char *start = text + sizeof text - 1;
        int rest = block->space;
        do
            *--start = (char)('0' + rest % 10);
        while (rest /= 10);
        space = memcpy(start - sizeof prefix, prefix, sizeof prefix);
    }
    memmark_send_from_(request, (uintptr_t)space, block->birth, bytes, caller);
}

static void end_block(live_block *block)
{
    tell_recorder(MEMMARK_REQUEST_FREE, block, 0, 0);
    mm_cuda_table_remove(&blocks, &block->entry);
}

void mm_cuda_add_block(const mm_cuda_block *block, uintptr_t caller)
{
    mm_cuda_acquire(&lock);
    live_block *live = mm_cuda_table_find(&blocks, block->kind, block->name);
    if (live)
        end_block(live);
    live = mm_cuda_table_add(&blocks, block->kind, block->name);
    if (live) {
        bool primary = block->context && !mm_cuda_table_find(&contexts, 0, block->context);
        live->birth = tick();
        live->holds = 1;
        live->context = block->context;
        live->space = block->space;
        live->primary_device = primary ? block->context_device : -1;
        tell_recorder(MEMMARK_REQUEST_ALLOC, live, block->bytes, caller);
    }
    mm_cuda_release(&lock);
}

static void add_hold(mm_cuda_kind kind, uint64_t name)
{
    live_block *block = mm_cuda_table_find(&blocks, kind, name);
    if (block)
        block->holds++;
}

static void drop_hold(mm_cuda_kind kind, uint64_t name, mm_cuda_moment before)
{
    live_block *block = mm_cuda_table_find(&blocks, kind, name);
    if (block && block->birth <= before && --block->holds == 0)
        end_block(block);
}

void mm_cuda_add_hold(mm_cuda_kind kind, uint64_t name)
{
    mm_cuda_acquire(&lock);
    add_hold(kind, name);
    mm_cuda_release(&lock);
}

void mm_cuda_drop_hold(mm_cuda_kind kind, uint64_t name, mm_cuda_moment before)
{
    mm_cuda_acquire(&lock);
    drop_hold(kind, name, before);
    mm_cuda_release(&lock);
}

static void end_mapping(mapping *mapped)
{
    drop_hold(MM_CUDA_HANDLE, mapped->handle, mapped->birth);
    mm_cuda_table_remove(&mappings, &mapped->entry);
}

void mm_cuda_add_mapping(uint64_t address, uint64_t bytes, uint64_t handle)
{
    mm_cuda_acquire(&lock);
    mapping *mapped = mm_cuda_table_find(&mappings, 0, address);
    if (mapped)
        end_mapping(mapped);
    mapped = mm_cuda_table_add(&mappings, 0, address);
    if (mapped) {
        mapped->birth = tick();
        mapped->bytes = bytes;
        mapped->handle = handle;
        add_hold(MM_CUDA_HANDLE, handle);
    }
    mm_cuda_release(&lock);
}

typedef struct {
    uint64_t start, end;
    mm_cuda_moment before;
} unmapped_range;

static void end_mapping_if_unmapped(void *entry, const void *context)
{
    mapping *mapped = entry;
    const unmapped_range *range = context;
    if (mapped->birth <= range->before && mapped->entry.key >= range->start &&
        mapped->entry.key < range->end)
        end_mapping(mapped);
}

void mm_cuda_drop_mappings(uint64_t address, uint64_t bytes, mm_cuda_moment before)
{
    unmapped_range rest = {address, address + bytes, before};
    mm_cuda_acquire(&lock);
    while (rest.start < rest.end) {
        mapping *mapped = mm_cuda_table_find(&mappings, 0, rest.start);
        if (!mapped || mapped->birth > before) { /* a gap, so the next one could be anywhere */
            mm_cuda_table_visit(&mappings, end_mapping_if_unmapped, &rest);
            break;
        }
        rest.start += mapped->bytes;
        end_mapping(mapped);
    }
    mm_cuda_release(&lock);
}

typedef struct {
    uint64_t context; /* 0 for the primary context of `device` */
    int device;
    mm_cuda_moment before;
} ended_context;

static void end_block_if_owned(void *entry, const void *context)
{
    live_block *block = entry;
    const ended_context *ended = context;
    bool owned =
        ended->context ? block->context == ended->context : block->primary_device == ended->device;
    if (owned && block->birth <= ended->before)
        end_block(block);
}

static void end_context(uint64_t context, mm_cuda_moment before)
{
    ended_context ended = {.context = context, .before = before};
    mm_cuda_table_visit(&blocks, end_block_if_owned, &ended);
    created_context *created = mm_cuda_table_find(&contexts, 0, context);
    if (created && created->birth <= before)
        mm_cuda_table_remove(&contexts, &created->entry);
}

void mm_cuda_add_context(uint64_t context)
{
    mm_cuda_acquire(&lock);
    if (mm_cuda_table_find(&contexts, 0, context))
        end_context(context, mm_cuda_now());
    created_context *created = mm_cuda_table_add(&contexts, 0, context);
    if (created)
        created->birth = tick();
    mm_cuda_release(&lock);
}

void mm_cuda_end_context(uint64_t context, mm_cuda_moment before)
{
    mm_cuda_acquire(&lock);
    if (context)
        end_context(context, before);
    mm_cuda_release(&lock);
}

void mm_cuda_end_primary_context(int device, mm_cuda_moment before)
{
    ended_context ended = {.device = device, .before = before};
    mm_cuda_acquire(&lock);
    mm_cuda_table_visit(&blocks, end_block_if_owned, &ended);
    mm_cuda_release(&lock);
}
