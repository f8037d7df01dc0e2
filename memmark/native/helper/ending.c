#include "ending.h"

#include <stdio.h>
#include <unistd.h>

#include "core/journal.h"
#include "core/notes.h"
#include "core/spaces.h"
#include "linux/identity.h"
#include "linux/profile_file.h"
#include "linux/system.h"
#include "listener.h"
#include "native/futex.h"
#include "program.h"
#include "rings.h"

static bool between_programs;

bool mm_is_between_programs(void) { return between_programs; }

void mm_end_for_exec(void)
{
    between_programs = true;
    mm_listener_close();
    mm_recorder_end(MM_EXECUTED);
}

void mm_resume_after_exec(void)
{
    between_programs = false;
    if (mm_profile_full_path())
        mm_journal_flush();
}

void mm_report_unfollowed(const char *name, mm_obstacle obstacle)
{
#define UNFOLLOWED "%s %s, so it was not profiled%s"
    const char *advice =
        mm_valgrind_overcomes(obstacle) ? "; try memmark --valgrind --trace-children=yes" : "";
    mm_note(UNFOLLOWED, name, mm_obstacle_text(obstacle), advice);
    /* A fork that only goes on to exec has no file to hold the note. */
    if (!mm_profile_full_path() && !mm_program.is_quiet)
        mm_say(UNFOLLOWED, name, mm_obstacle_text(obstacle), advice);
}

/* Children stay silent: their standard error is often part of a script's data. */
static void say_peak(void)
{
    static const char *const units[] = {"B", "KiB", "MiB", "GiB", "TiB"};
    const mm_process *process = &mm_program.process;
    if (mm_program.is_quiet || process->rank > 0 || !mm_profile_shown_name() ||
        !mm_is_first_process(mm_program.run, process->pid))
        return;
    double scaled = (double)mm_heap.peak.bytes;
    size_t unit = 0;
    for (; scaled >= 1024 && unit + 1 < MM_COUNT(units); unit++)
        scaled /= 1024;
    char size[32];
    (void)snprintf(size, sizeof size, "%.*f %s", unit ? 2 : 0, scaled, units[unit]);
    mm_say("peak heap %s (%lu bytes) in phase \"%s\"; %sprofile in %s", size, mm_heap.peak.bytes,
           mm_recorder_peak_phase(),
           MM_LOAD(mm_program.control->has_children) ? "children have their own files; " : "",
           mm_profile_shown_name());
}

_Noreturn void mm_leave(void)
{
    mm_control *control = mm_program.control;
    mm_profile_close();
    /* Whoever reads our end of a pipe need not wait while our memory is torn down. */
    close(STDERR_FILENO);
    MM_STORE(control->helper_state, MM_HELPER_DONE);
    mm_futex_wake(&control->helper_state);
    for (uint32_t i = 0; i < mm_readers.count; i++)
        mm_futex_wake(&mm_readers.items[i]->ring->progress);
    _exit(0);
}

_Noreturn void mm_finish(mm_ending ending)
{
    if (mm_recorder_end(ending) && ending != MM_EXECUTED)
        say_peak();
    mm_leave();
}

/* Other threads may have gone on while one called exec, so the end is written again. */
_Noreturn void mm_finish_after_program(void)
{
    if (!between_programs)
        mm_finish(mm_program_fate());
    if (!mm_journal_is_ended())
        mm_recorder_end(MM_EXECUTED);
    mm_leave();
}
