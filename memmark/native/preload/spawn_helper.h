#ifndef MM_SPAWN_HELPER_H
#define MM_SPAWN_HELPER_H

/* Starts the helper for the shared memory `id`, unseen by the program. Returns its pid, or -1. */
int mm_spawn_helper(const char *path, int id);

#endif
