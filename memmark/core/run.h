/* What every part of the core knows about the run: its options and its clocks. */
#ifndef MM_RUN_H
#define MM_RUN_H

#include "options.h"

/* The engine keeps these current: `time` before each event (the core itself counts
   --time-unit=B), and the rest before each marker, region boundary and tick. */
typedef struct {
    uint64_t time;
    uint64_t wall_ns, cpu_ns; /* since recording began in this process */
    uint64_t resident_bytes;
} mm_clocks;

typedef struct {
    mm_clocks now;
    mm_options options;
    /* Goes up at each marker and each fork. Sites born before the first of this file are inherited.
     */
    uint32_t interval, first_interval;
    /* Goes up whenever the phases that a thread allocates in may have changed. */
    uint64_t phase_generation;
    /* Goes up when a forked child begins its own file, in which nothing is defined yet. */
    uint16_t file;
} mm_run_state;

extern mm_run_state mm_run;

MM_INLINE uint32_t mm_markers_so_far(void) { return mm_run.interval - mm_run.first_interval; }

#endif
