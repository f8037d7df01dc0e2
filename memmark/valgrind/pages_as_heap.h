/* --pages-as-heap=yes: every mapped page counts as heap. */
#ifndef MM_VG_PAGES_AS_HEAP_H
#define MM_VG_PAGES_AS_HEAP_H

void mm_pages_as_heap_init(void);

#endif
