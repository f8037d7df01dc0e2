/* --stacks=yes. */
#ifndef MM_VG_STACK_TRACKING_H
#define MM_VG_STACK_TRACKING_H

#include "guest.h"

void mm_stack_tracking_init(void);

/* Call before a thread's stack goes away. */
void mm_stack_tracking_settle(void);

/* In a forked child. */
void mm_stack_tracking_restart(void);

/* Set at a new stack peak. The registers are between two states then, so generated code tests this
   before the next instruction, and there calls mm_on_stack_peak. */
extern uint32_t mm_stack_peak_is_new;
void mm_on_stack_peak(mm_guest *guest, mm_addr pc);

#endif
