#include "cuda/table.h"

#include <string.h>
#include <sys/mman.h>

#include "cuda/system.h"

/* The size stands beside the chains, so that a child forked at any moment finds them matching. */
typedef struct mm_cuda_buckets {
    unsigned bits;
    mm_cuda_entry *chains[];
} buckets;

static size_t chain_count(const buckets *all) { return all ? (size_t)1 << all->bits : 0; }

static size_t buckets_bytes(unsigned bits) { return sizeof(buckets) + (sizeof(void *) << bits); }

static mm_cuda_entry **chain_of(buckets *all, uint64_t group, uint64_t key)
{
    const uint64_t golden = 0x9e3779b97f4a7c15;
    uint64_t mixed = (key + group * golden) * golden;
    return &all->chains[(mixed ^ mixed >> 32) * golden >> (64 - all->bits)];
}

static void link_entry(buckets *all, mm_cuda_entry *entry)
{
    mm_cuda_entry **chain = chain_of(all, entry->group, entry->key);
    entry->next = *chain;
    __atomic_store_n(chain, entry, __ATOMIC_RELEASE);
}

static void relink(void *entry, const void *grown) { link_entry((buckets *)grown, entry); }

static void grow(mm_cuda_table *table)
{
    buckets *old = table->buckets;
    unsigned bits = old ? old->bits + 1 : 8;
    buckets *grown = mm_cuda_map(0, buckets_bytes(bits), PROT_READ | PROT_WRITE);
    if (!grown)
        return;
    grown->bits = bits;
    mm_cuda_table_visit(table, relink, grown);
    __atomic_store_n(&table->buckets, grown, __ATOMIC_RELEASE);
    if (old)
        mm_cuda_unmap(old, buckets_bytes(old->bits));
}

void *mm_cuda_table_find(const mm_cuda_table *table, uint64_t group, uint64_t key)
{
    mm_cuda_entry *entry = table->buckets ? *chain_of(table->buckets, group, key) : NULL;
    while (entry && (entry->key != key || entry->group != group))
        entry = entry->next;
    return entry;
}

void *mm_cuda_table_add(mm_cuda_table *table, uint64_t group, uint64_t key)
{
    if (table->count >= chain_count(table->buckets))
        grow(table);
    mm_cuda_entry *entry = table->spare ? table->spare : mm_cuda_keep(table->entry_bytes);
    if (!entry || !table->buckets)
        return NULL;
    table->spare = entry->next;
    memset(entry, 0, table->entry_bytes);
    entry->group = group;
    entry->key = key;
    link_entry(table->buckets, entry);
    table->count++;
    return entry;
}

void mm_cuda_table_remove(mm_cuda_table *table, mm_cuda_entry *entry)
{
    mm_cuda_entry **link = chain_of(table->buckets, entry->group, entry->key);
    while (*link != entry)
        link = &(*link)->next;
    *link = entry->next;
    table->count--;
    __atomic_store_n(&entry->next, table->spare, __ATOMIC_RELEASE);
    __atomic_store_n(&table->spare, entry, __ATOMIC_RELEASE);
}

void mm_cuda_table_visit(mm_cuda_table *table, void (*visit)(void *entry, const void *context),
                         const void *context)
{
    for (size_t i = 0; i < chain_count(table->buckets); i++) {
        mm_cuda_entry *next;
        for (mm_cuda_entry *entry = table->buckets->chains[i]; entry; entry = next) {
            next = entry->next;
            visit(entry, context);
        }
    }
}
