/* Makes the program wait at its exit until the profile is finished. */
#ifndef MM_EXIT_HOOKS_H
#define MM_EXIT_HOOKS_H

void mm_exit_hooks_init(void);

/* Call from a constructor: that is before the handler which runs the destructors is registered, so
   ours runs after them. */
void mm_exit_hooks_register(void);

#endif
