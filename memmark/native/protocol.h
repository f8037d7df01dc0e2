/* What the program and its helper process share.

   Each thread writes events to a ring of its own, and the helper merges the rings by sequence
   number. An event takes its number and is published while its call is still running: before a
   block is really freed, and after one is really allocated. So whatever happened before an event
   is already visible, with a lower number or in the same ring. The helper never has to wait for a
   slow thread.

   The memory is System V's, since that needs no descriptor which the program could close. */
#ifndef MM_PROTOCOL_H
#define MM_PROTOCOL_H

#include <pthread.h>

#include "core/requests.h"

/* The launcher hands these to the program, and the program to its children. */
#define MM_RUN_VARIABLE "MEMMARK_RUN"
#define MM_OPTIONS_VARIABLE "MEMMARK_OPTIONS"
#define MM_OPTION_SEPARATOR "\037"

#define MM_PRELOAD_FILE "libmemmark-preload.so"
#define MM_UNWIND_FILE "libmemmark-unwind.so"
#define MM_HELPER_FILE "memmark-helper"

/* The words that follow each kind's header. A stack is as many addresses as are left. */
typedef enum {
    MM_EVENT_FREE,     /* address */
    MM_EVENT_ALLOC,    /* address, size, stack */
    MM_EVENT_HOLD,     /* address: a resize begins */
    MM_EVENT_RESIZE,   /* address or 0, size, stack */
    MM_EVENT_PUT_BACK, /* the resize failed */
    MM_EVENT_TIME,     /* wall clock */
    MM_EVENT_CLOCKS,   /* wall clock, CPU clock, resident pages or 0 */
    MM_EVENT_REQUEST,  /* mm_request_event, its text, its format, stack */
    MM_EVENT_MAPPING,  /* mm_map_call, stack */
    MM_EVENT_LOAD,     /* start, end, bias, path */
    MM_EVENT_UNLOAD,   /* start, end */
    MM_EVENT_THREAD,   /* the thread's id, and 1 + the index of a ring that it has already or 0 */
    MM_EVENT_THREAD_EXIT, /* name */
    MM_EVENT_FORK,        /* the id of the child's shared memory */
    MM_EVENT_UNFOLLOWED,  /* an mm_obstacle, the path of a child that has it */
    MM_EVENT_EXEC,
    MM_EVENT_EXEC_FAILED,
    MM_EVENT_EXIT
} mm_event_kind;

/* A stack with a memo is remembered under it, and an event with no stack means the remembered one.
 */
enum { MM_NO_MEMO = 0x7ff };

typedef union {
    struct {
        uint64_t kind : 8, words : 12, memo : 11, cut : 1, sequence : 32;
    };
    uint64_t word;
} mm_event;

typedef struct {
    uint64_t kind, arguments[3], caller;
    uint16_t text_state, text_words, format_words;
} mm_request_event;

#define MM_WORDS(bytes) (((bytes) + 7) / 8)

enum {
    MM_MAX_TEXT_WORDS = MM_WORDS(MEMMARK_MAX_LABEL + 1),
    MM_MAX_STACK_WORDS = MM_MAX_UNWIND + 2 * MM_EXTRA_FRAMES,
    MM_MAX_EVENT_WORDS = 16 + 2 * MM_MAX_TEXT_WORDS + MM_MAX_STACK_WORDS
};

/* The first word of each segment. A program that has changed its IPC namespace gives ids which, to
   the helper, mean somebody else's memory. */
MM_INLINE uint64_t mm_shared_token(uint32_t maker, int id)
{
    return mm_mix((uint64_t)maker << 32 | (uint32_t)id);
}

#define MM_OWN_LINE _Alignas(128)

/* Positions count words and only grow. An event that passes the end runs on into spare words. */
typedef struct {
    uint64_t token; /* of its group, in the first ring */
    MM_OWN_LINE uint64_t written;
    MM_OWN_LINE uint64_t read;
    uint32_t progress, is_awaited; /* a futex that the helper bumps, and whether to wake it */
    struct memmark_stats stats;    /* the answer to this ring's last STATS */
    mm_addr private_start,
        private_size; /* the thread's unwinder, which is not the program's memory */
    MM_OWN_LINE uint64_t words[];
} mm_ring;

/* Rings come in groups, each a segment of its own. The first lies behind the control block. */
enum { MM_GROUPS = 6 };

MM_INLINE uint32_t mm_group_rings(unsigned group) { return 2U << 3 * group; }

/* The first rings are long enough for the program to run on while the helper reads debug files. */
MM_INLINE uint32_t mm_ring_words(unsigned group)
{
    return group == 0 ? 1 << 20 : group == 1 ? 1 << 15 : 1 << 13;
}

/* How many words pass between two signals from one side to the other. */
MM_INLINE uint64_t mm_ring_stride(uint64_t ring_words) { return mm_min(ring_words / 4, 1 << 15); }

MM_INLINE size_t mm_ring_size(unsigned group)
{
    return sizeof(mm_ring) + mm_round_up(mm_ring_words(group) + MM_MAX_EVENT_WORDS, 16) * 8;
}

typedef struct {
    unsigned group;
    size_t offset;
} mm_ring_place;

/* Its group is MM_GROUPS when there is no such ring. */
MM_INLINE mm_ring_place mm_ring_place_of(uint32_t index)
{
    unsigned group = 0;
    for (; group < MM_GROUPS && index >= mm_group_rings(group); group++)
        index -= mm_group_rings(group);
    return (mm_ring_place){group, index * mm_ring_size(group)};
}

typedef enum { MM_HELPER_STARTING, MM_HELPER_RUNNING, MM_HELPER_DONE } mm_helper_state;

typedef struct {
    uint64_t token;
    MM_OWN_LINE uint64_t sequence;            /* events carry its low half */
    MM_OWN_LINE uint32_t rings;               /* in use */
    MM_OWN_LINE uint32_t bell, helper_sleeps; /* a futex that the program bumps */
    uint32_t helper_state;                    /* a futex too */
    pthread_mutex_t helper_life;              /* robust, and held while the helper lives */

    /* The program sets these. It sets `pid` last, and each group's id last. */
    uint32_t pid, parent, proc_id;
    uint64_t started_wall_ns, started_cpu_ns;
    mm_addr own_code_start, own_code_end;
    uint64_t own_pages; /* resident because the recorder was loaded */
    uint32_t has_children;
    uint32_t group_ids[MM_GROUPS]; /* each is 1 + a segment's id */
    mm_addr group_starts[MM_GROUPS];

    /* The helper sets these. */
    uint32_t groups_attached; /* a futex */
    uint32_t depth;
    bool watches_heap, has_file;

    MM_OWN_LINE char first_group[];
} mm_control;

MM_INLINE size_t mm_group_size(unsigned group)
{
    return mm_group_rings(group) * mm_ring_size(group);
}

#define MM_LOAD(variable) __atomic_load_n(&(variable), __ATOMIC_ACQUIRE)
#define MM_STORE(variable, value) __atomic_store_n(&(variable), value, __ATOMIC_RELEASE)

#endif
