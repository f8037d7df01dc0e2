/* Keeps the core's clocks, from the program's readings and from our own. */
#ifndef MM_HELPER_CLOCKS_H
#define MM_HELPER_CLOCKS_H

#include "core/base.h"

typedef struct {
    uint64_t wall_ns, cpu_ns, resident_pages; /* 0 for no reading */
} mm_reading;

void mm_clocks_start(void);

/* The program's clocks now. Apply it only after the events that came before it. */
mm_reading mm_clocks_read(void);

void mm_clocks_apply(mm_reading reading);

#endif
