#include "recorder.h"

#include "function_options.h"
#include "heap.h"
#include "journal.h"
#include "notes.h"
#include "regions.h"
#include "sites.h"
#include "summary.h"
#include "timeline.h"

static mm_origin origin;

static void begin_file(const mm_process *process)
{
    origin = process->origin;
    mm_run.file++;
    mm_interval_begin("(start)");
    mm_heap.peak.interval = mm_current_interval;
    mm_journal_start(process);
}

mm_thread *mm_recorder_start(const mm_process *process)
{
    mm_spaces_init();
    mm_heap_init();
    mm_thread *thread = mm_thread_new(process->pid);
    begin_file(process);
    return thread;
}

void mm_recorder_forked(const mm_process *process, mm_thread *survivor)
{
    mm_run.now = (mm_clocks){0};
    mm_run.first_interval = ++mm_run.interval;
    survivor->last_block = 0;
    mm_timeline_restart();
    mm_snapshots_restart();
    mm_spaces_restart();
    mm_phases_restart();
    mm_summary_restart();
    mm_notes_forget();
    mm_threads_restart(survivor, process->pid);
    begin_file(process);
    mm_regions_restart(survivor);
}

void mm_recorder_thread_exit(mm_thread *thread, const char *name)
{
    mm_regions_abandon(thread);
    mm_thread_retire(thread, name);
}

bool mm_recorder_end(mm_ending ending)
{
    static const char *const reasons[] = {"exit", "exec", "signal", "killed"};
    for (uint32_t i = 0; ending != MM_EXECUTED && i < mm_live_threads.count; i++)
        mm_regions_abandon(mm_live_threads.items[i]);
    if (ending != MM_EXECUTED && origin == MM_ORIGIN_START)
        mm_note_unused_function_options();
    if (ending == MM_SIGNALLED)
        mm_note("a signal ended the program; the profile is whole up to that moment");
    return mm_journal_end(reasons[ending], ending == MM_EXECUTED);
}

const char *mm_recorder_peak_phase(void)
{
    return mm_phase_name(mm_heap.peak.region ? mm_heap.peak.region : mm_heap.peak.interval);
}
