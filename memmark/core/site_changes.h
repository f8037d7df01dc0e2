/* Writes the `#live` lines that make a space exact at one moment. */
#ifndef MM_SITE_CHANGES_H
#define MM_SITE_CHANGES_H

#include "sites.h"

/* A peak that is not yet written must come before MM_NOW. */
void mm_site_changes_write(mm_space *space, mm_moment moment);

#endif
