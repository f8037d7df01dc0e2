/* What keeps a program from being recorded natively. It allocates nothing, so that it can run
   between vfork and exec. */
#ifndef MM_OBSTACLES_H
#define MM_OBSTACLES_H

#include "core/base.h"

typedef enum {
    MM_NO_OBSTACLE,
    MM_IS_STATIC,
    MM_IS_SETUID,
    MM_IS_FOREIGN,
    MM_HAS_SANITIZER,
    MM_HAS_OWN_MALLOC,
    MM_HAS_NO_PRELOAD,
    MM_IS_IN_NEW_NAMESPACE
} mm_obstacle;

/* For a script, in its interpreter. */
mm_obstacle mm_obstacle_in(const char *path);

/* Follows the program's name: "is statically linked". */
const char *mm_obstacle_text(mm_obstacle obstacle);

bool mm_valgrind_overcomes(mm_obstacle obstacle);

#endif
