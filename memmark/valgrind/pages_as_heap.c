#include "pages_as_heap.h"

#include "capture.h"
#include "core/mappings.h"
#include "thread_states.h"

static mm_thread *current_thread(void)
{
    ThreadId tid = VG_(get_running_tid)();
    return tid == VG_INVALID_THREADID ? mm_main_thread : mm_thread_state_of(tid)->thread;
}

static mm_stack *current_stack(void)
{
    ThreadId tid = VG_(get_running_tid)();
    if (tid == VG_INVALID_THREADID)
        return mm_allocation_stack(NULL, 0, false);
    mm_trace *trace = mm_capture_here(tid);
    return mm_allocation_stack(trace->pcs, trace->count, trace->cut);
}

static void mapped(Addr start, SizeT size, Bool readable, Bool writable, Bool executable,
                   ULong debug_info)
{
    (void)readable, (void)writable, (void)executable, (void)debug_info;
    mm_mapping_add(current_thread(), VG_PGROUNDDN(start),
                   VG_PGROUNDUP(start + size) - VG_PGROUNDDN(start), current_stack());
}

static void unmapped(Addr start, SizeT size) { mm_mapping_remove(current_thread(), start, size); }

static void moved(Addr from, Addr to, SizeT size)
{
    mm_mapping_move(current_thread(), from, size, to, size, current_stack());
}

/* The break moves by bytes. A page counts while any of it is below the break. */
static uint64_t whole_pages(Addr start, SizeT size)
{
    return VG_PGROUNDUP(start + size) - VG_PGROUNDUP(start);
}

static void break_rose(Addr start, SizeT size, ThreadId tid)
{
    (void)tid;
    if (whole_pages(start, size))
        mm_mapping_add(current_thread(), VG_PGROUNDUP(start), whole_pages(start, size),
                       current_stack());
}

static void break_fell(Addr start, SizeT size)
{
    unmapped(VG_PGROUNDUP(start), whole_pages(start, size));
}

void mm_pages_as_heap_init(void)
{
    VG_(track_new_mem_startup)(mapped);
    VG_(track_new_mem_mmap)(mapped);
    VG_(track_die_mem_munmap)(unmapped);
    VG_(track_copy_mem_remap)(moved);
    VG_(track_new_mem_brk)(break_rose);
    VG_(track_die_mem_brk)(break_fell);
}
