/* The running totals that the file repeats from time to time. */
#ifndef MM_SUMMARY_H
#define MM_SUMMARY_H

#include "stacks.h"
#include "threads.h"

/* Notes a reading of resident memory, and makes it the current one. */
void mm_summary_resident(uint64_t bytes);

/* Notes who holds the most stack so far. */
void mm_summary_stack_peak(uint64_t bytes, const mm_thread *thread, mm_stack *stack);

void mm_summary_write(mm_text *out);

void mm_summary_restart(void);

#endif
