#ifndef MM_VG_XTREE_H
#define MM_VG_XTREE_H

#include "core/base.h"

/* Valgrind's own "xtree" report of the live heap. `path` may be NULL, for its default. */
void mm_write_xtree(const char *path, bool at_exit);

#endif
