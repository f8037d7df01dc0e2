/* Who this process is within its run, and so what its file is called. */
#ifndef MM_IDENTITY_H
#define MM_IDENTITY_H

#include "core/header.h"

/* A run is described by one word, which each process hands to the programs that it starts. It holds
   the first process's pid and start time, and the folder that relative names start from. */
const char *mm_new_run(void);

/* Fills in all but the engine and the command. */
void mm_identify(mm_process *process, const char *run, mm_origin origin, uint32_t pid,
                 uint32_t parent);

bool mm_is_first_process(const char *run, uint32_t pid);

/* This process's MPI rank, or -1. */
int64_t mm_rank(void);

/* Expands `pattern` and adds the rank and the pid where they are needed. Returns NULL, or what is
   wrong with the pattern. */
const char *mm_profile_name(mm_text *name, const char *pattern, const char *run, uint32_t pid);

/* `name` as an absolute path. */
void mm_profile_path(mm_text *path, const char *name, const char *run);

#endif
