/* The program's threads, numbered from 1, which is the main thread. They are never freed. */
#ifndef MM_THREADS_H
#define MM_THREADS_H

#include "host.h"
#include "text.h"

typedef struct {
    uint32_t name;
    uint32_t phase;    /* the innermost region phase from here on */
    bool recursive;    /* an outer region has this name, so this one has no phase of its own */
    uint64_t range_id; /* 0 for a region that ends by name */
    bool is_inherited; /* from before a fork, so that the parent ends it */
    uint64_t began_time, began_wall_ns;
} mm_open_region;

typedef struct {
    uint32_t id, os_id;
    mm_addr last_block;
    uint32_t heap_context; /* good while mm_run.phase_generation is `context_generation` */
    uint64_t context_generation;
    uint32_t region; /* its own innermost region phase, or 0 */
    MM_VECTOR(mm_open_region) regions;
    uint32_t path_length; /* how many of them are not recursive */
    uint64_t regions_too_deep;
    uint16_t defined_in;
    bool is_retired;
    char name[MM_THREAD_NAME_SIZE];
} mm_thread;

typedef MM_VECTOR(mm_thread *) mm_thread_list;
extern mm_thread_list mm_live_threads;
extern mm_thread *mm_main_thread;

/* The first one made is the main thread. */
mm_thread *mm_thread_new(uint32_t os_id);

/* `name` may be NULL, to keep the last one seen. */
void mm_thread_retire(mm_thread *thread, const char *name);

/* In a forked child, `survivor` becomes the main thread and the only live one. */
void mm_threads_restart(mm_thread *survivor, uint32_t os_id);

/* A thread with no open region counts under the main thread's. */
MM_INLINE uint32_t mm_thread_region(const mm_thread *thread)
{
    return thread->region ? thread->region : mm_main_thread->region;
}

/* Defines the thread in the file if need be, and gives its id there. */
uint32_t mm_define_thread(mm_text *out, uint32_t id);

/* Asks the host for every live thread's name, which is too slow for each marker. */
void mm_threads_read_names(void);

/* Writes the names that have changed. */
void mm_threads_write_names(mm_text *out);

#endif
