/* What both engines ask of Linux. */
#ifndef MM_SYSTEM_H
#define MM_SYSTEM_H

#include "core/host.h"
#include "core/text.h"

/* Each engine defines these. */
const char *mm_host_getenv(const char *name);
void mm_host_say(const char *line);

/* Says "memmark: ..." as one line. Takes mm_put's formats. */
void mm_say(const char *format, ...) MM_PRINTF(1, 2);

const char *mm_error_text(long negative_errno);

/* The thread's name, or an empty one while it is still `inherited`. */
bool mm_read_thread_name(uint32_t pid, uint32_t os_id, const char *inherited,
                         char name[MM_THREAD_NAME_SIZE]);

/* Writes a whole new file. Returns 0 or -errno. */
long mm_write_file(const char *path, const char *bytes, size_t size);

bool mm_is_regular_file(int fd);

long mm_write_all(int fd, const char *bytes, size_t size);

#endif
