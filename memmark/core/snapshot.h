/* The figures of one moment, and their lines in the file. */
#ifndef MM_SNAPSHOT_H
#define MM_SNAPSHOT_H

#include "run.h"
#include "spaces.h"
#include "text.h"

typedef enum { MM_SAMPLE, MM_MARKER, MM_PEAK, MM_END } mm_snapshot_kind;

typedef struct {
    uint64_t live;
    mm_extent extent;
} mm_level;

typedef struct {
    mm_clocks at;
    uint64_t heap, extra, stacks;
    mm_extent extent;
    MM_VECTOR(mm_level) levels; /* of space 1 onward */
    mm_text tree;               /* empty for none */
    uint64_t serial;            /* of a sample: how many were taken before it */
} mm_snapshot;

/* The figures now, with no tree. The spaces' extents start again. */
mm_snapshot mm_snapshot_take(void);

/* Frees a snapshot that will not be written. Its extents pass to the `next` one, or when that is
   NULL to the next one taken. */
void mm_snapshot_drop(mm_snapshot *snapshot, mm_snapshot *next);

/* Massif's lines alone. `label` is NULL except on a marker. */
void mm_snapshot_write_massif(mm_text *out, const mm_snapshot *snapshot, uint64_t number,
                              mm_snapshot_kind kind, const char *label);

/* Writes it as the file's next snapshot, and frees it. The record stays open. */
void mm_snapshot_write(mm_text *out, mm_snapshot *snapshot, mm_snapshot_kind kind,
                       const char *label);

/* The time of the last one written. */
uint64_t mm_snapshots_written_until(void);

void mm_snapshots_restart(void);

#endif
