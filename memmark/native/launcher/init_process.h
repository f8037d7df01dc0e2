#ifndef MM_INIT_PROCESS_H
#define MM_INIT_PROCESS_H

/* As a container's process 1, the program would adopt the helpers, and its death would kill them.
   So there this forks, and returns only in the child. The parent passes signals on, reaps, and
   exits as the child did. */
void mm_stay_behind_if_init(void);

#endif
