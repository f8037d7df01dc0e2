/* The program's link to its helper process. */
#ifndef MM_SESSION_H
#define MM_SESSION_H

#include "namespaces.h"
#include "native/protocol.h"

typedef enum {
    MM_GATE_SHUT, /* not recording */
    MM_GATE_OPEN,
    /* Other threads wait, so that the child's memory is what its helper knows. */
    MM_GATE_HELPER_FORKS,
    MM_GATE_PROGRAM_FORKS
} mm_gate;

typedef struct {
    /* An mm_gate, and a futex. It lies in a page that the kernel clears in a child, so that one
       made behind the C library's back never writes to its parent's rings. */
    uint32_t *gate;
    mm_control *control;
    uint32_t pid;
    mm_namespaces namespaces;
} mm_session_state;

extern mm_session_state mm_session;

MM_INLINE mm_gate mm_gate_now(void) { return __atomic_load_n(mm_session.gate, __ATOMIC_RELAXED); }
MM_INLINE bool mm_is_recording(void) { return mm_gate_now() != MM_GATE_SHUT; }
MM_INLINE bool mm_is_forking(void) { return mm_gate_now() > MM_GATE_OPEN; }

/* Does nothing once the gate is shut. */
void mm_gate_set(mm_gate gate);

/* False in a vfork child, which shares its parent's memory but not its profile. */
bool mm_is_own_process(void);

/* Starts the helper at `helper_path`, and recording if that works. */
void mm_session_start(const char *helper_path);

/* Zeroed memory that the helper can attach by `*id`, or NULL. It goes when neither has it. */
void *mm_shared_memory(size_t size, int *id);

/* Keeps it from children, so that the helper can tell from its users when the program is gone. */
void mm_keep_from_children(void *memory, size_t size);

mm_control *mm_control_new(int *id);

/* Makes `control` this process's own, and turns recording on. */
void mm_session_adopt(mm_control *control);

void mm_say_in_program(const char *line);

void mm_wake_helper(void);

/* Call while waiting for the helper, with the time when that began. When it is false, the helper is
   gone, and recording has stopped. */
bool mm_helper_is_alive(uint64_t waiting_since_ns);

enum { MM_PATIENCE_NS = 100000000 }; /* between two such calls */

#endif
