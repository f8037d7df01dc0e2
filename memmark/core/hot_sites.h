/* Writes the `#hot` lines: what each stack allocated over the whole run. */
#ifndef MM_HOT_SITES_H
#define MM_HOT_SITES_H

void mm_hot_sites_write(void);

#endif
