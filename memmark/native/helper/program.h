/* The recorded process, as its helper sees it. */
#ifndef MM_PROGRAM_H
#define MM_PROGRAM_H

#include "core/recorder.h"
#include "native/protocol.h"

typedef struct {
    mm_control *control;
    int control_id;
    mm_process process;
    const char *run;
    bool is_quiet;
    char inherited_name[MM_THREAD_NAME_SIZE];
} mm_program_state;

extern mm_program_state mm_program;

/* "/proc/PID/" and `entry`. It lasts until the next call. */
const char *mm_proc_path(const char *entry);

/* Reads its command line and name. Call while it waits for us. */
void mm_program_meet(void);

/* Call when mm_program.process is a new process. */
void mm_program_watch(void);

/* Whether it has let go of the shared memory, by dying or by exec. */
bool mm_program_is_gone(void);

/* How a program that is gone ended, when it did not say. */
mm_ending mm_program_fate(void);

/* Holding a pipe that the program has closed would keep its reader waiting. */
void mm_program_follow_stderr(void);

#endif
