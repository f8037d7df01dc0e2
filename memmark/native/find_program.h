#ifndef MM_FIND_PROGRAM_H
#define MM_FIND_PROGRAM_H

#include <limits.h>

/* Looks for `name` as execvp would. Returns 0, or the errno that it would give. It allocates
 * nothing. */
int mm_find_program(const char *name, char path[PATH_MAX]);

#endif
