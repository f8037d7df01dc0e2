/* The life of the recorded process: its start, fork, exec and end. */
#ifndef MM_VG_PROCESS_H
#define MM_VG_PROCESS_H

#include "core/header.h"

/* The option by which a process hands its run to the programs that Valgrind follows. */
#define MM_RUN_OPTION "--memmark-run="

extern mm_process mm_this_process;

/* `inherited_run` is NULL in the first process. Exits if the profile cannot be written. */
void mm_process_start(const char *inherited_run);

void mm_process_before_exec(const char *path);
void mm_process_exec_failed(void);
void mm_process_exits(void);
void mm_process_end(void);

#endif
