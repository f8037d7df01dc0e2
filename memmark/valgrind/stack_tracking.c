#include "stack_tracking.h"

#include "capture.h"
#include "clocks.h"
#include "core/stack_use.h"
#include "core/summary.h"
#include "thread_states.h"

/* The graph's top gets a sample when it has risen by this share. */
enum { TOP_SHARE = 100 };

uint32_t mm_stack_peak_is_new;
static uint64_t peak_bytes, sample_top_above;

/* The peak's frames stay in place until a stack shrinks, so a deep descent is walked only once. */
static ThreadId unwalked_tid;
static mm_registers unwalked;

void mm_on_stack_peak(mm_guest *guest, mm_addr pc)
{
    mm_stack_peak_is_new = false;
    mm_clocks_count(guest->shadow.instructions);
    guest->registers.MM_GUEST_PC = pc;
    unwalked_tid = VG_(get_running_tid)();
    unwalked = mm_registers_at(pc, guest->registers.MM_GUEST_SP, guest->registers.MM_GUEST_FP);
}

void mm_stack_tracking_settle(void)
{
    if (!unwalked_tid)
        return;
    mm_trace *trace = mm_capture_from(unwalked_tid, unwalked);
    mm_trace_drop_shim(trace);
    mm_summary_stack_peak(peak_bytes, mm_thread_state_of(unwalked_tid)->thread,
                          mm_stack_of(trace->pcs, trace->count, trace->cut));
    unwalked_tid = VG_INVALID_THREADID;
}

MM_INLINE void grow(mm_thread_state *state, uint64_t size)
{
    state->stack_bytes += size;
    mm_stacks_grow(size);
    if (MM_UNLIKELY(mm_heap.stacks > peak_bytes)) {
        peak_bytes = mm_heap.stacks;
        mm_stack_peak_is_new = true;
    }
}

static MM_NOINLINE void sample_top(void)
{
    sample_top_above = mm_space_total(&mm_heap) + mm_space_total(&mm_heap) / TOP_SHARE;
    mm_count_instructions_of(VG_(get_running_tid)());
    mm_timeline_sample_top();
}

MM_INLINE void shrink(mm_thread_state *state, uint64_t size)
{
    if (MM_UNLIKELY(unwalked_tid))
        mm_stack_tracking_settle();
    if (MM_UNLIKELY(mm_space_total(&mm_heap) > sample_top_above))
        sample_top();
    /* A thread may unwind frames that it was born with. */
    size = mm_min(size, state->stack_bytes);
    state->stack_bytes -= size;
    mm_stacks_shrink(size);
}

static void grows(Addr start, SizeT size)
{
    (void)start;
    grow(mm_running, size);
}

static void shrinks(Addr start, SizeT size)
{
    (void)start;
    shrink(mm_running, size);
}

static void grows_for_signal(Addr start, SizeT size, ThreadId tid)
{
    (void)start;
    grow(mm_thread_state_of(tid), size);
}

/* The core calls a handler of the right size directly, and any other through a slow path. */
#define SIZES(X) X(8) X(16) X(32) X(112) X(128) X(144) X(160)

#define DEFINE_HANDLERS(size)                                            \
    static VG_REGPARM(1) void grows_##size(Addr sp) { grows(sp, size); } \
    static VG_REGPARM(1) void shrinks_##size(Addr sp) { shrinks(sp, size); }
SIZES(DEFINE_HANDLERS)

#define TRACK(size)                                \
    VG_(track_new_mem_stack_##size)(grows_##size); \
    VG_(track_die_mem_stack_##size)(shrinks_##size);

void mm_stack_tracking_init(void)
{
    SIZES(TRACK)
    VG_(track_new_mem_stack)(grows);
    VG_(track_die_mem_stack)(shrinks);
    VG_(track_new_mem_stack_signal)(grows_for_signal);
    VG_(track_die_mem_stack_signal)(shrinks);
}

void mm_stack_tracking_restart(void) { peak_bytes = sample_top_above = unwalked_tid = 0; }
