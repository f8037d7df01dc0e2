/* A hash table of entries that never move. Insert, find and remove take constant time.
   Not thread-safe: its user holds a lock. */
#ifndef MM_CUDA_TABLE_H
#define MM_CUDA_TABLE_H

#include <stddef.h>
#include <stdint.h>

/* The first member of each user's own kind of entry. */
typedef struct mm_cuda_entry {
    struct mm_cuda_entry *next;
    uint64_t group, key;
} mm_cuda_entry;

/* Set `entry_bytes`, and leave the rest zero. */
typedef struct {
    size_t entry_bytes;
    size_t count;
    struct mm_cuda_buckets *buckets;
    mm_cuda_entry *spare;
} mm_cuda_table;

void *mm_cuda_table_find(const mm_cuda_table *table, uint64_t group, uint64_t key);

/* A zeroed entry for a key that is absent. NULL when there is no memory. */
void *mm_cuda_table_add(mm_cuda_table *table, uint64_t group, uint64_t key);

void mm_cuda_table_remove(mm_cuda_table *table, mm_cuda_entry *entry);

/* Visits every entry. `visit` may remove the one that it is given, and no other. */
void mm_cuda_table_visit(mm_cuda_table *table, void (*visit)(void *entry, const void *context),
                         const void *context);

#endif
