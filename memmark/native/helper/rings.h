/* Reads the program's rings, in the order in which their events happened. */
#ifndef MM_RINGS_H
#define MM_RINGS_H

#include "core/heap.h"
#include "native/protocol.h"
#include "unwind/unwinder.h"

typedef struct {
    mm_ring *ring;
    uint64_t position, available, mask;
    mm_thread *thread;
    bool owns_thread; /* it is the thread's first ring, and the thread has not been retired */
    MM_VECTOR(mm_held) held;
    mm_stack *remembered[MM_MEMOS];
} mm_reader;

typedef MM_VECTOR(mm_reader *) mm_reader_list;
extern mm_reader_list mm_readers;

/* Carries out one event. False stops the reading: the rings are no longer ours. */
typedef bool mm_event_handler(mm_reader *reader, mm_event header, const uint64_t *words);

/* The segment that process `maker` made under `id`, or NULL. A `maker` of 0 is not checked. */
void *mm_attach_segment(int id, uint32_t maker);

void mm_rings_attach(mm_control *control);

/* Lets go of every segment, the control block too. */
void mm_rings_detach(void);

/* Hands over all that has been published, and returns how many words that was. */
uint64_t mm_rings_drain(void);

/* The one handler, which whoever links this defines. */
mm_event_handler mm_handle_event;

#endif
