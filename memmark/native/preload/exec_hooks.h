/* Ends the profile before an exec, and sees that each program which is started is recorded too. */
#ifndef MM_EXEC_HOOKS_H
#define MM_EXEC_HOOKS_H

void mm_exec_hooks_init(void);

#endif
