/* The life of a recording: its start, a fork, a thread's exit, and its end. */
#ifndef MM_RECORDER_H
#define MM_RECORDER_H

#include "header.h"
#include "threads.h"

/* Call once mm_run.options is set. Returns the main thread. */
mm_thread *mm_recorder_start(const mm_process *process);

/* Call in the child. It keeps the live blocks and `survivor`'s open regions, and begins a new file
   with its clocks at zero. */
void mm_recorder_forked(const mm_process *process, mm_thread *survivor);

/* `name` may be NULL, to keep the last one seen. */
void mm_recorder_thread_exit(mm_thread *thread, const char *name);

typedef enum { MM_EXITED, MM_EXECUTED, MM_SIGNALLED, MM_KILLED } mm_ending;

/* Returns whether there is a file. Recording can go on after MM_EXECUTED, should the exec fail. */
bool mm_recorder_end(mm_ending ending);

/* Names the phase in which the heap peaked. */
const char *mm_recorder_peak_phase(void);

#endif
