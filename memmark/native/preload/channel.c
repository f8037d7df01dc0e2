#include "channel.h"

#include <string.h>

#include "linux/readings.h"
#include "native/futex.h"

enum { EVENTS_BETWEEN_TIMES = 1024, TIME_WORDS = 8 };

/* Unlike mm_clock_ns, this needs no system call. */
static uint64_t wall_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * MM_NS_PER_S + (uint64_t)now.tv_nsec;
}

void mm_channel_send_time(mm_channel *channel)
{
    channel->events_until_time = EVENTS_BETWEEN_TIMES;
    *mm_event_words(channel) = wall_ns();
    mm_event_publish(channel, (mm_event){.kind = MM_EVENT_TIME, .words = 1});
}

static uint64_t rationed_resident_pages(mm_ration *ration, uint64_t now_ns)
{
    if (!mm_ration_allows(ration, now_ns - mm_session.control->started_wall_ns,
                          MM_RESIDENT_ALLOWANCE_MS * MM_NS_PER_MS))
        return 0;
    uint64_t pages = mm_resident_pages("/proc/self/statm");
    mm_ration_charge(ration, now_ns, wall_ns());
    return pages;
}

void mm_channel_send_clocks(mm_channel *channel, bool with_resident)
{
    uint64_t *words = mm_event_words(channel);
    words[0] = wall_ns();
    words[1] = mm_process_cpu_ns(&channel->cpu, words[0]);
    words[2] = with_resident ? rationed_resident_pages(&channel->resident, words[0]) : 0;
    mm_event_publish(channel, (mm_event){.kind = MM_EVENT_CLOCKS, .words = 3});
}

static bool await_position(mm_ring *ring, uint64_t position, unsigned spins)
{
    uint64_t since_ns = wall_ns();
    for (;;) {
        uint32_t seen = MM_LOAD(ring->progress);
        if (MM_LOAD(ring->read) >= position)
            return true;
        mm_await_bump(&ring->progress, &ring->is_awaited, seen, spins, MM_PATIENCE_NS);
        if (MM_LOAD(ring->progress) == seen && !mm_helper_is_alive(since_ns))
            return false;
    }
}

bool mm_channel_await(mm_channel *channel)
{
    mm_wake_helper();
    return await_position(channel->ring, channel->written, MM_SHORT_SPIN);
}

/* The ring is checked a few times in each lap, and the helper woken then. */
bool mm_channel_make_room(mm_channel *channel)
{
    uint64_t size = channel->mask + 1, until = channel->written + mm_ring_stride(size);
    uint64_t furthest = until + TIME_WORDS + MM_MAX_EVENT_WORDS;
    if (channel->written)
        mm_wake_helper();
    if (furthest > size && !await_position(channel->ring, furthest - size, 0))
        return false;
    channel->checked_until = until;
    return true;
}

void mm_send(mm_event_kind kind, const uint64_t *words, unsigned count, const char *text)
{
    mm_channel *channel = mm_channel_open();
    if (!channel)
        return;
    uint64_t *to = mm_event_words(channel);
    for (unsigned i = 0; i < count; i++)
        to[i] = words[i];
    if (text) {
        size_t length = strnlen(text, MEMMARK_MAX_LABEL);
        *(char *)mempcpy(to + count, text, length) = 0;
        count += MM_WORDS(length + 1);
    }
    mm_event_publish(channel, (mm_event){.kind = kind, .words = count});
    mm_channel_close(channel);
}

void mm_send_timed(mm_event_kind kind, uint64_t word, bool awaited)
{
    mm_channel *channel = mm_channel_open();
    if (!channel)
        return;
    mm_channel_send_clocks(channel, true);
    *mm_event_words(channel) = word;
    mm_event_publish(channel, (mm_event){.kind = kind, .words = 1});
    if (awaited)
        mm_channel_await(channel);
    else
        mm_wake_helper();
    mm_channel_close(channel);
}
