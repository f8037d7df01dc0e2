/* The memory behind mm_host_alloc's large blocks. */
#ifndef MM_PAGES_H
#define MM_PAGES_H

#include "core/base.h"

/* Smaller blocks come from the host's malloc. */
enum { MM_OWN_PAGES_FROM = 128 << 10 };

/* Each engine defines these. Mapping never fails, and gives zeros. */
void *mm_host_map(size_t size);
void mm_host_unmap(void *start, size_t size);

/* On huge pages when it is large enough: the tables are bound by TLB misses. */
void *mm_pages_alloc(size_t size);
void mm_pages_free(void *start, size_t size);

#endif
