/* The figures of each interval and region, numbered from 1.

   Allocating does no work for phases. The spaces count their traffic, and it is settled (charged to
   the current interval and region) only when one of those changes. */
#ifndef MM_PHASES_H
#define MM_PHASES_H

#include "spaces.h"
#include "text.h"

typedef enum { MM_INTERVAL, MM_REGION } mm_phase_kind;

/* The phases that unsettled traffic belongs to. */
extern uint32_t mm_current_interval, mm_current_region;

uint32_t mm_phase_id(mm_phase_kind kind, uint32_t parent, uint32_t name);
const char *mm_phase_name(uint32_t id);

/* The phase with that name among `id` and its parents, or 0. */
uint32_t mm_phase_on_path(uint32_t id, uint32_t name);

void mm_phases_settle(void);

MM_INLINE void mm_phases_charge_region(uint32_t region)
{
    if (MM_UNLIKELY(region != mm_current_region)) {
        mm_phases_settle();
        mm_current_region = region;
    }
}

/* A phase may be open on several threads at once. */
void mm_phase_open(uint32_t id);
void mm_phase_close(uint32_t id);

void mm_phase_count_call(uint32_t id);
uint64_t mm_phase_calls(uint32_t id);

/* Closes the current interval, if there is one. */
void mm_interval_begin(const char *name);

/* Defines the phase and its parents in the file if need be, and returns `id`. */
uint32_t mm_define_phase(mm_text *out, uint32_t id);

/* Writes the figures that have changed. */
void mm_phases_write(mm_text *out);

/* In a forked child: every phase is closed, with no figures. */
void mm_phases_restart(void);

#endif
