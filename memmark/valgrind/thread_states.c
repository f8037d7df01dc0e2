#include "thread_states.h"

#include "clocks.h"
#include "core/recorder.h"
#include "core/stack_use.h"
#include "linux/system.h"
#include "resident.h"
#include "stack_tracking.h"

enum { MAIN_TID = 1, FIRST_SHADOW = 1 };

mm_thread_state *mm_running;
static mm_thread_state **states;
static char inherited_name[MM_THREAD_NAME_SIZE];

bool mm_host_thread_name(uint32_t os_id, char name[MM_THREAD_NAME_SIZE])
{
    return mm_read_thread_name((uint32_t)VG_(getpid)(), os_id, inherited_name, name);
}

mm_thread_state *mm_thread_state_of(ThreadId tid)
{
    if (!states[tid])
        states[tid] = mm_permanent(sizeof(mm_thread_state));
    return states[tid];
}

static void clear(mm_thread_state *state)
{
    mm_stacks_shrink(state->stack_bytes);
    state->thread = NULL;
    state->stack_bytes = state->pending_count = state->marked.count = 0;
}

static void thread_starts(ThreadId tid)
{
    mm_thread_state *state = mm_thread_state_of(tid);
    mm_release_unused_tool_stack();
    if (!state->thread)
        state->thread = mm_thread_new((uint32_t)VG_(gettid)());
}

static void thread_exits(ThreadId tid)
{
    mm_thread_state *state = mm_thread_state_of(tid);
    char name[MM_THREAD_NAME_SIZE];
    if (!state->thread)
        return;
    mm_clocks_read();
    mm_stack_tracking_settle();
    mm_recorder_thread_exit(state->thread,
                            mm_host_thread_name(state->thread->os_id, name) ? name : NULL);
    clear(state);
}

static void enters_generated_code(ThreadId tid, ULong blocks_run)
{
    mm_running = mm_thread_state_of(tid);
    mm_shadow shadow = {.watched_sp = mm_watched_sp(mm_running)};
    VG_(set_shadow_regs_area)(tid, FIRST_SHADOW, 0, sizeof shadow, (const UChar *)&shadow);
    mm_clocks_resumed(blocks_run);
}

static uint64_t instructions_of(ThreadId tid)
{
    mm_shadow shadow;
    VG_(get_shadow_regs_area)(tid, (UChar *)&shadow, FIRST_SHADOW, 0, sizeof shadow);
    return shadow.instructions;
}

static void leaves_generated_code(ThreadId tid, ULong blocks_run)
{
    static const mm_shadow handed_in;
    (void)blocks_run;
    mm_instructions += instructions_of(tid);
    VG_(set_shadow_regs_area)(tid, FIRST_SHADOW, 0, sizeof handed_in, (const UChar *)&handed_in);
    mm_clocks_count(0);
}

void mm_count_instructions_of(ThreadId tid) { mm_clocks_count(instructions_of(tid)); }

static mm_pending_call *innermost_call(ThreadId tid)
{
    mm_thread_state *state = mm_thread_state_of(tid);
    return state->pending_count ? &state->pending[state->pending_count - 1] : NULL;
}

static void handler_starts(ThreadId tid, Int signal, Bool on_alternate_stack)
{
    (void)signal, (void)on_alternate_stack;
    mm_pending_call *call = innermost_call(tid);
    if (call)
        call->signals++;
}

static void handler_returns(ThreadId tid, Int signal)
{
    (void)signal;
    mm_pending_call *call = innermost_call(tid);
    if (call && call->signals)
        call->signals--;
}

void mm_thread_states_init(mm_thread *main_thread)
{
    mm_read_thread_name(main_thread->os_id, main_thread->os_id, "", inherited_name);
    states = mm_permanent(VG_N_THREADS * sizeof(mm_thread_state *));
    mm_running = mm_thread_state_of(MAIN_TID);
    mm_running->thread = main_thread;
    VG_(track_pre_thread_first_insn)(thread_starts);
    VG_(track_pre_thread_ll_exit)(thread_exits);
    VG_(track_start_client_code)(enters_generated_code);
    VG_(track_stop_client_code)(leaves_generated_code);
    VG_(track_pre_deliver_signal)(handler_starts);
    VG_(track_post_deliver_signal)(handler_returns);
}

void mm_thread_states_forked(ThreadId tid)
{
    for (ThreadId other = MAIN_TID; other < VG_N_THREADS; other++)
        if (other != tid && states[other])
            clear(states[other]);
}

bool mm_threads_are_at_limit(void)
{
    ThreadId tid;
    Addr lowest, highest;
    unsigned alive = 0;
    for (VG_(thread_stack_reset_iter)(&tid); VG_(thread_stack_next)(&tid, &lowest, &highest);)
        alive++;
    return alive + MAIN_TID >= VG_N_THREADS;
}

mm_addr mm_stack_identity(mm_addr sp)
{
    ThreadId tid = VG_(get_running_tid)();
    mm_addr alternate = VG_(thread_get_altstack_min)(tid);
    if (sp - alternate < VG_(thread_get_altstack_size)(tid))
        return alternate;
    /* A segment's ends move as it grows or merges, but a thread's own stack has a fixed top. */
    mm_addr top = VG_(thread_get_stack_max)(tid);
    return top - sp < VG_(thread_get_stack_size)(tid) ? top : 0;
}
