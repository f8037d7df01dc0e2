/* The heap's sites as a Massif tree. */
#ifndef MM_TREE_H
#define MM_TREE_H

#include "sites.h"

/* Returns how many sites it went through, as a measure of the work. */
uint32_t mm_tree_write(mm_text *out, mm_moment moment);

#endif
