/* Periodic samples. They wait in memory, where they can still be thinned, until the journal writes
   them. A sample that is thinned out hands its lowest and highest total to the next. */
#ifndef MM_TIMELINE_H
#define MM_TIMELINE_H

#include "snapshot.h"

typedef struct {
    uint64_t next_time; /* when the next sample is due */
    uint64_t taken;
    uint64_t top_serial; /* of the one sample that is never thinned out, plus 1 */
    MM_VECTOR(mm_snapshot) waiting;
} mm_timeline_state;

extern mm_timeline_state mm_timeline;

void mm_timeline_sample(void);

/* A sample at the highest total so far, for when stacks and not the heap's peak make it. */
void mm_timeline_sample_top(void);

/* Thins the waiting samples to what the file should get. The journal then takes them all. */
void mm_timeline_thin_for_file(bool run_is_over);

void mm_timeline_restart(void);

#endif
