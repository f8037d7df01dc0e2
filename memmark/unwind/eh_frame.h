/* Finds a frame's rule in an object's .eh_frame, as it lies in memory. */
#ifndef MM_EH_FRAME_H
#define MM_EH_FRAME_H

#include "rule.h"

typedef struct {
    mm_addr header;     /* .eh_frame_hdr, or 0 */
    mm_addr start, end; /* the readable segment that holds it; nothing outside is read */
    bool is_loaders;    /* its entry code has no description, and no caller */
} mm_eh_frame;

/* From an object's program headers, and the difference between its addresses and theirs. */
mm_eh_frame mm_eh_frame_of(const void *program_headers, unsigned count, mm_addr bias);

mm_rule mm_eh_frame_rule(const mm_eh_frame *eh_frame, mm_addr return_address);

#endif
