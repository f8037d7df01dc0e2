/* Built twice, with names of one length, so that both copies have the same layout. */
#include "support.h"

FRAME void *ALLOCATOR(size_t size) { return malloc(size); }

void *plugin_entry(size_t size) { return ALLOCATOR(size); }
