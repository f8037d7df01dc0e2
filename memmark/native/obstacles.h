/* What keeps a program from being recorded natively. It allocates nothing, so that it can run
   between vfork and exec. */
#ifndef MM_OBSTACLES_H
#define MM_OBSTACLES_H

#include <limits.h>

#include "core/base.h"

typedef enum {
    MM_NO_OBSTACLE,
    MM_IS_STATIC,
    MM_IS_SETUID,
    MM_IS_FOREIGN,
    MM_HAS_SANITIZER,
    MM_HAS_OWN_MALLOC
} mm_obstacle;

mm_obstacle mm_obstacle_in(const char *path);

/* Follows the program's name: "is statically linked". */
const char *mm_obstacle_text(mm_obstacle obstacle);

/* Looks for `name` as execvp would. Returns 0, or the errno that it would give. */
int mm_find_program(const char *name, char path[PATH_MAX]);

#endif
