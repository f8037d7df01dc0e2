/* The first record of a profile. */
#ifndef MM_HEADER_H
#define MM_HEADER_H

#include "options.h"
#include "text.h"

typedef enum { MM_ORIGIN_START, MM_ORIGIN_FORK, MM_ORIGIN_EXEC } mm_origin;

typedef struct {
    const char *engine, *run, *host;
    mm_words command;
    mm_origin origin;
    uint32_t pid, parent;
    uint64_t started;
    int64_t rank, ranks; /* -1 when unknown */
} mm_process;

/* The three lines with which every Massif file starts. */
void mm_header_write_massif(mm_text *out, const mm_process *process);

void mm_header_write(mm_text *out, const mm_process *process);

/* The line that tells which run a file belongs to. It is the fifth. */
void mm_header_write_run(mm_text *out, const mm_process *process);

#endif
