/* The end of the profile, and what the user is told. */
#ifndef MM_ENDING_H
#define MM_ENDING_H

#include "core/recorder.h"
#include "native/obstacles.h"

void mm_end_for_exec(void);
void mm_resume_after_exec(void);

/* Lets every waiting thread of the program go, and exits. */
_Noreturn void mm_finish(mm_ending ending);

/* The same, for a program that is gone without saying how. */
_Noreturn void mm_finish_after_program(void);

_Noreturn void mm_leave(void);

void mm_report_unfollowed(const char *name, mm_obstacle obstacle);

/* From the end of the profile until an exec succeeds or fails, nothing may be added. */
bool mm_is_between_programs(void);

#endif
