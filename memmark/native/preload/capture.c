#include "capture.h"

#include <dlfcn.h>
#include <errno.h>
#include <string.h>

#include "general_unwinder.h"
#include "loaded_objects.h"

static mm_general_backtrace *general_backtrace;

/* In a namespace of its own, since libunwind brings liblzma and its own _Unwind_RaiseException,
   either of which could displace the program's. */
void mm_general_unwinder_load(const char *path)
{
    static const mm_program_services services = {mm_iterate_objects, pthread_key_create,
                                                 pthread_setspecific};
    void *library = dlmopen(LM_ID_NEWLM, path, RTLD_NOW);
    __typeof__(mm_general_unwinder_start) *start =
        library ? dlsym(library, "mm_general_unwinder_start") : NULL;
    if (start)
        MM_STORE(general_backtrace, start(&services));
    else
        dlerror();
}

/* Replaces the fast unwinder's partial walk, if it can do better. */
static MM_NOINLINE void walk_generally(mm_walk *walk, mm_addr *pcs, unsigned depth, mm_addr caller)
{
    int saved_errno = errno;
    mm_addr found[MM_MAX_STACK_WORDS];
    unsigned most = depth + 2 * MM_EXTRA_FRAMES;
    mm_self.in_recorder = true;
    unsigned count =
        (unsigned)general_backtrace((void **)found, (int)most, MM_LOAD(mm_unwind_generation));
    mm_self.in_recorder = false;
    errno = saved_errno;

    for (unsigned i = 0; i < count; i++)
        found[i] = mm_plain_return_address(found[i]) - 1;
    unsigned first = 0;
    while (first < count && found[first] != caller - 1)
        first++;
    if (count - first < mm_max(walk->count, 1))
        return;
    walk->count = count - first;
    walk->end = count == most || mm_has_caller(found[count - 1]) ? MM_WALK_CUT : MM_WALK_WHOLE;
    memcpy(pcs, found + first, walk->count * sizeof *pcs);
}

/* libunwind has locks, which a fork must not inherit held, and needs more stack than a small
   alternate one has. Without it the stack is marked as cut. */
static bool can_walk_generally(mm_addr sp)
{
    enum { GENERAL_STACK = 12 << 10 };
    return MM_LOAD(general_backtrace) && !mm_self.in_recorder && !mm_is_forking() &&
           mm_signal_stack_left(sp) > GENERAL_STACK;
}

typedef mm_walk walker(mm_unwinder *unwinder, mm_registers from, mm_addr stack_end, mm_addr *pcs);

MM_INLINE mm_walk walk_quickly(walker *walk, mm_channel *channel, mm_registers caller, mm_addr *pcs)
{
    channel->unwinder->guesses = mm_is_within(channel->stack.readable, caller.sp);
    mm_addr stack_end = channel->unwinder->guesses ? channel->stack.readable.end : UINTPTR_MAX;
    return walk(channel->unwinder, caller, stack_end, pcs);
}

MM_INLINE mm_event capture(walker *walk, mm_channel *channel, mm_event header, mm_registers caller)
{
    mm_addr *pcs = mm_event_words(channel) + header.words;
    mm_walk found = walk_quickly(walk, channel, caller, pcs);
    if (MM_UNLIKELY(found.end == MM_WALK_STUCK)) {
        if (!channel->unwinder->guesses && mm_own_stack_reach(&channel->stack, caller.sp))
            found = walk_quickly(walk, channel, caller, pcs);
        if (found.end == MM_WALK_STUCK && can_walk_generally(caller.sp))
            walk_generally(&found, pcs, channel->unwinder->depth, caller.return_address);
    }
    header.words += found.count;
    header.cut = found.end != MM_WALK_WHOLE;
    header.memo = found.memo < 0 ? MM_NO_MEMO : (unsigned)found.memo;
    return header;
}

mm_event mm_capture_unremembered(mm_channel *channel, mm_event header, mm_registers caller)
{
    return capture(mm_unwind, channel, header, caller);
}

mm_event mm_capture_once(mm_channel *channel, mm_event header, mm_registers caller)
{
    return capture(mm_unwind_once, channel, header, caller);
}

/* The fast unwinder stops at a signal frame. */
bool mm_is_called_from_hook(mm_registers caller)
{
    if (mm_is_within(mm_own_code, caller.return_address))
        return true;
    mm_channel *channel = mm_channel_open();
    if (!channel)
        return false;
    mm_addr *pcs = mm_event_words(channel);
    unsigned count = walk_quickly(mm_unwind_once, channel, caller, pcs).count;
    while (count && !mm_is_within(mm_own_code, pcs[count - 1]))
        count--;
    mm_channel_close(channel);
    return count > 0;
}
