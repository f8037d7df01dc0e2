/* Carries out the requests of the public header. */
#ifndef MM_REQUESTS_H
#define MM_REQUESTS_H

#include <valgrind/memmark.h>

#include "stacks.h"
#include "threads.h"

/* A string from the program, as the engine could read it. */
typedef enum { MM_TEXT_WHOLE, MM_TEXT_NULL, MM_TEXT_UNREADABLE, MM_TEXT_CUT } mm_text_state;

typedef struct {
    enum memmark_request kind;
    mm_text_state text_state;
    const char *text;   /* the first argument, when that is a string */
    const char *format; /* of a marker, or NULL */
    uint64_t arguments[3];
    mm_stack *stack;
} mm_request;

MM_INLINE bool mm_request_has_text(uintptr_t kind)
{
    return kind != MEMMARK_REQUEST_STATS && kind != MEMMARK_REQUEST_RANGE_END;
}

MM_INLINE bool mm_request_has_stack(uintptr_t kind)
{
    return kind == MEMMARK_REQUEST_MARK || kind == MEMMARK_REQUEST_ALLOC;
}

/* Whether it begins or ends a phase, so that the clocks must be current. */
MM_INLINE bool mm_request_is_timed(uintptr_t kind)
{
    return kind < MEMMARK_REQUEST_STATS || kind > MEMMARK_REQUEST_FREE_ALL;
}

/* Copies the program's string at `address`. `is_readable` is asked once for each page. */
mm_text_state mm_read_text(mm_addr address, char copy[MEMMARK_MAX_LABEL + 1],
                           bool (*is_readable)(mm_addr address));

/* The stack to give a request: `pcs` without the frames inside the call from `caller`. */
mm_stack *mm_request_stack(uintptr_t kind, const mm_addr *pcs, unsigned count, bool cut,
                           mm_addr caller);

/* A marker that was set from outside the program. */
void mm_mark_from_outside(const char *label);

/* Any but HELLO and STATS. */
void mm_request_perform(mm_thread *thread, const mm_request *request);

struct memmark_stats mm_request_stats(void);

#endif
