#include "capture.h"

#include <dlfcn.h>
#include <errno.h>
#include <string.h>

#include "general_unwinder.h"
#include "loaded_objects.h"

static mm_general_backtrace *general_backtrace;
static pthread_rwlock_t general_in_use = PTHREAD_RWLOCK_INITIALIZER;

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

void mm_general_unwinder_pause(void) { pthread_rwlock_wrlock(&general_in_use); }

void mm_general_unwinder_resume(bool in_child)
{
    if (in_child)
        general_in_use = (pthread_rwlock_t)PTHREAD_RWLOCK_INITIALIZER;
    else
        pthread_rwlock_unlock(&general_in_use);
}

/* Replaces the fast unwinder's partial walk, if it can do better. */
static MM_NOINLINE void walk_generally(mm_walk *walk, mm_addr *pcs, unsigned depth, mm_addr caller)
{
    mm_general_backtrace *backtrace = MM_LOAD(general_backtrace);
    if (!backtrace || mm_self.in_recorder)
        return;
    int saved_errno = errno;
    mm_addr found[MM_MAX_STACK_WORDS];
    unsigned most = depth + 2 * MM_EXTRA_FRAMES, count = 0;
    mm_self.in_recorder = true;
    if (!pthread_rwlock_rdlock(&general_in_use)) {
        count = (unsigned)backtrace((void **)found, (int)most, MM_LOAD(mm_unwind_generation));
        pthread_rwlock_unlock(&general_in_use);
    }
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

static mm_event with_walk(const mm_channel *channel, mm_event header, mm_walk walk, mm_addr caller)
{
    if (MM_UNLIKELY(walk.end == MM_WALK_STUCK))
        walk_generally(&walk, mm_event_words(channel) + header.words, channel->unwinder->depth,
                       caller);
    header.words += walk.count;
    header.cut = walk.end != MM_WALK_WHOLE;
    header.memo = walk.memo < 0 ? MM_NO_MEMO : (unsigned)walk.memo;
    return header;
}

mm_event mm_capture_unremembered(mm_channel *channel, mm_event header, mm_registers caller)
{
    mm_addr *pcs = mm_event_words(channel) + header.words;
    mm_walk walk = mm_unwind(channel->unwinder, caller, UINTPTR_MAX, pcs);
    return with_walk(channel, header, walk, caller.return_address);
}

mm_event mm_capture_once(mm_channel *channel, mm_event header, mm_registers caller)
{
    mm_addr *pcs = mm_event_words(channel) + header.words;
    mm_walk walk = mm_unwind_once(channel->unwinder, caller, UINTPTR_MAX, pcs);
    return with_walk(channel, header, walk, caller.return_address);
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
    unsigned count = mm_unwind_once(channel->unwinder, caller, UINTPTR_MAX, pcs).count;
    while (count && !mm_is_within(mm_own_code, pcs[count - 1]))
        count--;
    mm_channel_close(channel);
    return count > 0;
}
