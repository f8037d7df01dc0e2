/* Keeps the recorder in the environment of each program that is started, even by a parent that
   clears its own. It allocates nothing, so that it can run between vfork and exec. */
#ifndef MM_CHILD_ENVIRONMENT_H
#define MM_CHILD_ENVIRONMENT_H

#include "core/base.h"

/* Copies our variables, since the program may overwrite them. */
void mm_child_environment_init(const char *preload_path);

/* In pointers: room for the new list and its strings. */
size_t mm_child_environment_size(char *const *given);

/* Builds it in `room`. Without `preloads`, our library is taken out of LD_PRELOAD. */
char *const *mm_child_environment(char *const *given, bool preloads, char **room);

#endif
