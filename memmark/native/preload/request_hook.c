#include "request_hook.h"

#include <string.h>
#include <unistd.h>

#include "capture.h"
#include "lifecycle.h"
#include "next_function.h"
#include "readable.h"

/* Most names are literals, which lie beside their object's unwind tables and need no system call.
 */
static bool is_readable(mm_addr address)
{
    mm_eh_frame constants = mm_host_eh_frame(address);
    return mm_is_within((mm_span){constants.start, constants.end}, address) ||
           mm_is_word_readable(address / 8 * 8);
}

/* Returns how many words it took. */
static uint16_t append_text(uint64_t *to, mm_addr address, uint16_t *state)
{
    *state = (uint16_t)mm_read_text(address, (char *)to, is_readable);
    return (uint16_t)MM_WORDS(strlen((const char *)to) + 1);
}

static void recorder(uintptr_t kind, uintptr_t first, uintptr_t second, uintptr_t third,
                     uintptr_t caller)
{
    bool is_known = kind > MEMMARK_REQUEST_HELLO && kind <= MEMMARK_REQUEST_RANGE_END;
    mm_channel *channel = is_known ? mm_channel_open() : NULL;
    if (!channel)
        return;
    if (mm_request_is_timed(kind))
        mm_channel_send_clocks(channel, kind == MEMMARK_REQUEST_MARK);
    else
        mm_channel_keep_time(channel);

    uint64_t *words = mm_event_words(channel);
    mm_request_event request = {kind, {first, second, third}, mm_plain_return_address(caller), 0, 0,
                                0};
    mm_event header = {.kind = MM_EVENT_REQUEST, .words = MM_WORDS(sizeof request)};
    if (mm_request_has_text(kind))
        header.words += request.text_words =
            append_text(words + header.words, first, &request.text_state);
    if (kind == MEMMARK_REQUEST_MARK) {
        uint16_t state, size = append_text(words + header.words, second, &state);
        header.words += request.format_words = state == MM_TEXT_WHOLE ? size : 0;
    }
    memcpy(words, &request, sizeof request);
    mm_event_publish(channel, mm_request_has_stack(kind)
                                  ? mm_capture_once(channel, header, MM_CALLER())
                                  : header);

    if (kind == MEMMARK_REQUEST_MARK)
        mm_wake_helper();
    else if (kind == MEMMARK_REQUEST_STATS && mm_channel_await(channel))
        memcpy((void *)first, &channel->ring->stats, mm_min(second, sizeof(struct memmark_stats)));
    mm_channel_close(channel);
}

MM_DECLARE_NEXT(sysconf)

void mm_request_hook_init(void){MM_FIND_NEXT(sysconf)}

MM_EXPORT long sysconf(int name)
{
    mm_ensure_started();
    return name == MEMMARK_SYSCONF_RECORDER ? (long)recorder : next_sysconf(name);
}
