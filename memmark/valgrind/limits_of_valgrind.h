/* Where Valgrind cannot go on, or cannot see: keep the profile so far, and say what to do. */
#ifndef MM_VG_LIMITS_H
#define MM_VG_LIMITS_H

#include "guest.h"

/* Generated code calls this before Valgrind raises SIGILL. */
void mm_on_unknown_instruction(mm_guest *guest, mm_addr pc);

/* Call before a system call that makes a thread. */
void mm_check_room_for_thread(void);

/* Call at the end. */
void mm_check_allocator_was_found(void);

#endif
