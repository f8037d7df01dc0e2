/* This process's file. It defines mm_host_write. */
#ifndef MM_PROFILE_FILE_H
#define MM_PROFILE_FILE_H

#include "core/header.h"

/* Each engine defines this. It may move the descriptor out of the program's reach. */
int mm_host_keep_descriptor(int fd);

/* Says where the file goes, and lets go of one inherited from a parent. The first write opens it.
   The arguments must outlive the recording. */
void mm_profile_prepare(const mm_process *process, const char *pattern, const char *run);

/* Opens it now. On failure it says why, and later writes are dropped. */
bool mm_profile_open(void);

/* As the user named it, and as an absolute path. NULL when it is not open, or a write has failed.
 */
const char *mm_profile_shown_name(void);
const char *mm_profile_full_path(void);

/* Whether an earlier program of this run had the name first. */
bool mm_profile_follows_another(void);

/* Gives up the lock that readers wait for. */
void mm_profile_close(void);

#endif
