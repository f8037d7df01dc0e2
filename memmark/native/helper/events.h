#ifndef MM_EVENTS_H
#define MM_EVENTS_H

#include <stdbool.h>

/* Set by a STATS request: another may follow at once, so it pays to stay awake. */
extern bool mm_program_awaits_answers;

#endif
