/* What the tool knows of each of Valgrind's threads. Valgrind runs one at a time. */
#ifndef MM_VG_THREAD_STATES_H
#define MM_VG_THREAD_STATES_H

#include "core/allocators.h"
#include "core/heap.h"
#include "guest.h"

/* A call of an allocation function that has not returned. */
typedef struct {
    mm_addr return_address, sp; /* as they will be when it does */
    const mm_signature *function;
    mm_addr block;
    uint64_t size;
    mm_stack *stack;
    mm_held held;
    uint32_t signals; /* handlers running on top of it */
    bool allocated_inside;
} mm_pending_call;

/* A call that --mark-fn made a region of. */
typedef struct {
    mm_addr return_address, sp;
    mm_addr stack;     /* mm_stack_identity of `sp` */
    mm_addr lowest_sp; /* of this call and those before it */
    uint64_t range_id;
    uint32_t name;
} mm_marked_call;

enum { MM_MAX_PENDING = 16 };

typedef struct {
    mm_thread *thread;
    mm_addr last_free_pc, last_free_sp; /* of the last call that freed a known block */
    uint64_t stack_bytes;
    MM_VECTOR(mm_marked_call) marked;
    uint32_t pending_count;
    mm_pending_call pending[MM_MAX_PENDING];
} mm_thread_state;

/* The thread that is in generated code, or was last. */
extern mm_thread_state *mm_running;

void mm_thread_states_init(mm_thread *main_thread);
mm_thread_state *mm_thread_state_of(ThreadId tid);

/* In a forked child, `tid` is the only thread. */
void mm_thread_states_forked(ThreadId tid);

/* Whether Valgrind has no room for another thread. */
bool mm_threads_are_at_limit(void);

/* Brings the instruction count up to date from outside generated code's helpers. */
void mm_count_instructions_of(ThreadId tid);

/* Equal for two stack pointers of the running thread that lie on one stack, and so can be compared.
 */
mm_addr mm_stack_identity(mm_addr sp);

MM_INLINE bool mm_is_same_stack(mm_addr sp, mm_addr other)
{
    return mm_stack_identity(sp) == mm_stack_identity(other);
}

MM_INLINE mm_addr mm_watched_sp(const mm_thread_state *state)
{
    mm_addr sp = state->pending_count ? state->pending[state->pending_count - 1].sp : UINTPTR_MAX;
    if (MM_UNLIKELY(state->marked.count))
        sp = mm_min(sp, state->marked.items[state->marked.count - 1].lowest_sp);
    return sp;
}

#endif
