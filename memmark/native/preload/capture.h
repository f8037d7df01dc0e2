/* Puts the calling thread's stack into an event. */
#ifndef MM_CAPTURE_H
#define MM_CAPTURE_H

#include "channel.h"
#include "unwind/arch.h"

/* In a hook: the registers of the code that called it. */
#define MM_CALLER()                                                                \
    ((mm_registers){mm_plain_return_address((mm_addr)__builtin_return_address(0)), \
                    MM_CALLERS_SP(), *(const mm_addr *)__builtin_frame_address(0)})

/* Each appends the stack to the event that `header` describes so far, and returns the new header.
 */
mm_event mm_capture_unremembered(mm_channel *channel, mm_event header, mm_registers caller);
mm_event mm_capture_once(mm_channel *channel, mm_event header, mm_registers caller);

MM_INLINE mm_event mm_capture_allocation(mm_channel *channel, mm_event header, mm_registers caller)
{
    int memo = mm_unwind_recall(channel->unwinder, caller);
    if (memo < 0)
        return mm_capture_unremembered(channel, header, caller);
    header.memo = (unsigned)memo;
    return header;
}

/* Whether one of our hooks is among the callers, with no signal handler between. */
bool mm_is_called_from_hook(mm_registers caller);

/* Loads libunwind. Until then, a stack that the fast unwinder cannot finish is cut. */
void mm_general_unwinder_load(const char *path);

#endif
