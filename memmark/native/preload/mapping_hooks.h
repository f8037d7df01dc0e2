/* Watches the program's own mmap. The C library and the loader do not come through these. */
#ifndef MM_MAPPING_HOOKS_H
#define MM_MAPPING_HOOKS_H

void mm_mapping_hooks_init(void);
void mm_mapping_hooks_forked(void);

#endif
