/* Code addresses, numbered from 1, and named only when a name is needed. A frame belongs to one
   load of its object: after an unload, the same address makes a new frame. */
#ifndef MM_FRAMES_H
#define MM_FRAMES_H

#include "memory.h"

/* Function and file are string ids. */
typedef struct {
    uint32_t function, file, line;
} mm_location;

typedef enum {
    MM_FRAME_PLAIN,
    MM_FRAME_MAIN,
    MM_FRAME_BELOW_MAIN,
} mm_frame_place;

typedef struct {
    mm_addr pc;
    const mm_location *locations; /* inlined functions first */
    uint32_t location_count, object;
    uint32_t as_innermost; /* what mm_frame_as_innermost gave, or 0 */
    uint16_t defined_in;   /* the mm_run.file that has it */
    uint8_t place;
} mm_frame;

/* Each frame's address, or 0 once it is unloaded. Kept apart so that comparing stacks is quick. */
typedef MM_VECTOR(mm_addr) mm_frame_addresses;
extern mm_frame_addresses mm_frame_pcs;

uint32_t mm_frame_at(mm_addr pc);

/* The pointer lasts until the next frame is made. */
mm_frame *mm_frame_named(uint32_t id);

#define MM_FRAME_ALLOCATOR UINT32_MAX
#define MM_FRAME_IGNORED (UINT32_MAX - 1)

/* How `pc` stands at the top of an allocation's stack: as its frame without the allocation
   functions inlined there, as nothing but allocation functions, or as an --ignore-fn. */
uint32_t mm_frame_as_innermost(mm_addr pc);

/* Call while the host can still name those addresses. */
void mm_frames_unload(mm_addr start, mm_addr end);

#endif
