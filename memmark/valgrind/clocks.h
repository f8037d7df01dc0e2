/* Keeps the core's clocks. A tool has no timer, so ticks come from the scheduler. */
#ifndef MM_VG_CLOCKS_H
#define MM_VG_CLOCKS_H

#include "core/run.h"
#include "guest.h"

/* Those of threads that have left generated code. */
extern uint64_t mm_instructions;

/* Call before an event, with the instructions that the running thread has not handed in. */
MM_INLINE void mm_clocks_count(uint64_t running)
{
    if (mm_run.options.time_unit == MM_TIME_INSTRUCTIONS)
        mm_run.now.time = mm_instructions + running;
}

void mm_clocks_start(void);

/* Reads the wall and CPU clocks. */
void mm_clocks_read(void);

/* The same, and resident memory too unless that has been costing too much. */
void mm_clocks_read_all(void);

void mm_clocks_tick(void);

/* Call whenever the scheduler resumes a thread. */
void mm_clocks_resumed(uint64_t blocks_run);

#endif
