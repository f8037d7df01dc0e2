/* A thread's way to the helper: its ring and its unwinder. Nothing here takes a lock. */
#ifndef MM_CHANNEL_H
#define MM_CHANNEL_H

#include <time.h>

#include "linux/readings.h"
#include "own_stack.h"
#include "session.h"
#include "unwind/unwinder.h"

typedef struct mm_channel {
    /* Where on the stack the event in progress began, or 0. A signal handler that finds it set uses
       the `deeper` channel. */
    mm_addr busy;
    uint32_t events_until_time;
    uint64_t written, checked_until, mask, sequence;
    long coarse_ns; /* the coarse clock when the time was last sent */
    mm_ring *ring;
    mm_unwinder *unwinder;
    struct mm_channel *deeper;
    mm_own_stack stack;
    mm_cpu_reading cpu;
    mm_ration resident;
    uint32_t index, owner;
    bool owner_is_leaving;
} mm_channel;

typedef struct {
    mm_channel *channel;
    /* Words, since testing two adjacent bytes at once stalls on the store of one. */
    uint64_t in_allocator; /* perhaps: a signal handler or a longjmp may have left it */
    uint32_t in_recorder;  /* what the loader allocates now is for us */
    bool is_forking;
    mm_addr last_block;
} mm_thread_self;

extern __thread mm_thread_self mm_self __attribute__((tls_model("initial-exec")));

mm_channel *mm_channel_find(mm_addr here);
bool mm_channel_make_room(mm_channel *channel);
void mm_channel_send_time(mm_channel *channel);

void mm_channels_init(void);

/* Gives other threads a moment to finish the events that they have begun. */
void mm_channels_quiesce(void);

/* In a forked child, whose channels are all new. */
void mm_channels_forget(void);

MM_INLINE void mm_channel_close(mm_channel *channel)
{
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    __atomic_store_n(&channel->busy, 0, __ATOMIC_RELAXED);
}

/* Takes the thread's channel, with room for the clocks and any one event. NULL when recording has
   stopped. */
MM_INLINE mm_channel *mm_channel_open(void)
{
    mm_channel *channel = mm_self.channel;
    mm_addr here = (mm_addr)__builtin_frame_address(0);
    if (MM_UNLIKELY(mm_gate_now() != MM_GATE_OPEN || !channel || channel->busy) &&
        !(channel = mm_channel_find(here)))
        return NULL;
    __atomic_store_n(&channel->busy, here, __ATOMIC_RELAXED);
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    if (MM_UNLIKELY(channel->written >= channel->checked_until) && !mm_channel_make_room(channel)) {
        mm_channel_close(channel);
        return NULL;
    }
    return channel;
}

/* Where the next event's words go, after its header. */
MM_INLINE uint64_t *mm_event_words(const mm_channel *channel)
{
    return channel->ring->words + (channel->written & channel->mask) + 1;
}

/* `header.words` does not count the header. */
MM_INLINE void mm_event_publish(mm_channel *channel, mm_event header)
{
    enum { PREFETCH_WORDS = 64 };
    mm_control *control = mm_session.control;
    /* A ring is in order by itself, so its number serves until somebody else takes one. */
    if (MM_LOAD(control->sequence) != channel->sequence)
        channel->sequence = __atomic_add_fetch(&control->sequence, 1, __ATOMIC_ACQ_REL);
    mm_event_words(channel)[-1] = header.word | channel->sequence << 32;
    __builtin_prefetch(mm_event_words(channel) + PREFETCH_WORDS, 1);
    channel->written += header.words + 1U;
    MM_STORE(channel->ring->written, channel->written);
}

/* The precise clock is too slow for every event. It is read when the coarse one has moved, which
   dates sparse events, and every so many, which dates dense ones. */
MM_INLINE void mm_channel_keep_time(mm_channel *channel)
{
    struct timespec coarse;
    clock_gettime(CLOCK_MONOTONIC_COARSE, &coarse);
    if (MM_UNLIKELY(coarse.tv_nsec != channel->coarse_ns || !--channel->events_until_time)) {
        channel->coarse_ns = coarse.tv_nsec;
        mm_channel_send_time(channel);
    }
}

/* For a moment that begins or ends a phase. */
void mm_channel_send_clocks(mm_channel *channel, bool with_resident);

/* Waits until the helper has dealt with all that the channel has published. */
bool mm_channel_await(mm_channel *channel);

/* One whole event: `count` words, then `text` unless that is NULL. */
void mm_send(mm_event_kind kind, const uint64_t *words, unsigned count, const char *text);

/* Sends the clocks and an event, and waits for the helper if asked to. */
void mm_send_timed(mm_event_kind kind, uint64_t word, bool awaited);

#endif
