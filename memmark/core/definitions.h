/* Each of these writes the lines that define something, unless the file has them already, and
   returns its id in the file. */
#ifndef MM_DEFINITIONS_H
#define MM_DEFINITIONS_H

#include "sites.h"

/* NULL is 0. */
uint32_t mm_define_stack(mm_text *out, mm_stack *stack);
uint32_t mm_define_space(mm_text *out, mm_space *space);
uint32_t mm_define_site(mm_text *out, mm_site *site);

#endif
