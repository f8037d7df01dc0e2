#include "exit_hooks.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "channel.h"
#include "lifecycle.h"
#include "next_function.h"

MM_DECLARE_NEXT(_exit)

void mm_exit_hooks_init(void) { MM_FIND_NEXT(_exit) }

static void end_recording(void)
{
    if (mm_is_own_process()) {
        mm_send_timed(MM_EVENT_EXIT, 0, true);
        mm_gate_set(MM_GATE_SHUT);
    }
}

static void at_normal_exit(int status, void *unused)
{
    (void)status, (void)unused;
    /* What exit does next. Doing it first puts our closing line after the program's output. */
    fcloseall();
    end_recording();
}

MM_EXPORT void _exit(int status)
{
    mm_ensure_started();
    end_recording();
    next__exit(status);
    __builtin_unreachable();
}

MM_EXPORT void _Exit(int status) { _exit(status); }

void mm_exit_hooks_register(void)
{
    on_exit(at_normal_exit, NULL);
    (void)at_quick_exit(end_recording);
}
