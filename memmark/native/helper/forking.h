/* Attaches the helper to a process: the first, or one that is about to be forked. */
#ifndef MM_FORKING_H
#define MM_FORKING_H

#include "core/recorder.h"

/* Makes mm_program the process behind that shared memory. False when it cannot be attached. */
bool mm_attach(int control_id);

/* Call once the process has given its pid. */
void mm_identify_program(mm_origin origin);

/* Tells the program that it is being recorded. */
void mm_announce_running(void);

/* Forks this helper for the program's child. Returns true in the new one, whose recording goes on
   from the parent's state with `survivor` as the main thread. */
bool mm_fork_helper(int control_id, mm_thread *survivor);

#endif
