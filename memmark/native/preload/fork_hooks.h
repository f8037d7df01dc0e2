/* Gives a forked child a helper of its own, which knows the blocks that the child inherits. */
#ifndef MM_FORK_HOOKS_H
#define MM_FORK_HOOKS_H

/* Call before any other fork handler is registered. Ours are then the closest to the fork, and what
   the others allocate is recorded in the right process. */
void mm_fork_hooks_init(void);

#endif
