/* The program's link to its helper process. */
#ifndef MM_SESSION_H
#define MM_SESSION_H

#include "native/protocol.h"

typedef struct {
    /* Points into a page that the kernel clears in a child, so that one made behind the C library's
       back never writes to its parent's rings. */
    bool *is_on;
    mm_control *control;
    uint32_t pid;
} mm_session_state;

extern mm_session_state mm_session;

MM_INLINE bool mm_is_recording(void) { return __atomic_load_n(mm_session.is_on, __ATOMIC_RELAXED); }

/* False in a vfork child, which shares its parent's memory but not its profile. */
bool mm_is_own_process(void);

/* Starts the helper at `helper_path`, and recording if that works. */
void mm_session_start(const char *helper_path);

void mm_session_stop(void);

/* Zeroed memory that the helper can attach by `*id`, or NULL. It goes when neither has it. */
void *mm_shared_memory(size_t size, int *id);

/* Keeps it from children, so that the helper can tell from its users when the program is gone. */
void mm_keep_from_children(void *memory, size_t size);

mm_control *mm_control_new(int *id);

/* Makes `control` this process's own, and turns recording on. */
void mm_session_adopt(mm_control *control);

void mm_wake_helper(void);

/* Call while waiting for the helper, with the time when that began. When it is false, the helper is
   gone, and recording has stopped. */
bool mm_helper_is_alive(uint64_t waiting_since_ns);

enum { MM_PATIENCE_NS = 100000000 }; /* between two such calls */

#endif
