/* The program's executable and libraries, each examined when its code is first met. */
#ifndef MM_VG_OBJECTS_H
#define MM_VG_OBJECTS_H

#include "core/allocators.h"
#include "unwind/eh_frame.h"

typedef enum {
    MM_OBJECT_PLAIN,
    MM_OBJECT_WITH_LIBC, /* a static executable */
    MM_OBJECT_LIBC,
    MM_OBJECT_LOADER,
    MM_OBJECT_ALLOCATOR, /* a shared library other than libc that defines malloc */
    MM_OBJECT_SHIM       /* our own preload */
} mm_object_role;

typedef struct {
    mm_addr start, end;
    mm_eh_frame eh_frame;
    mm_object_role role;
} mm_object;

/* All zeros when `pc` is not in a mapped file. */
mm_object mm_object_at(mm_addr pc);

/* The watched function that starts at `pc`, or NULL. */
const mm_signature *mm_allocator_at(mm_addr pc);

bool mm_any_allocator_found(void);

/* The code of our own preload; empty until it has run. */
extern mm_object mm_shim;

/* Call before the range is unmapped, while its names can still be read. */
void mm_objects_unmap(mm_addr start, mm_addr end);

#endif
