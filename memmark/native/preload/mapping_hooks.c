#include "mapping_hooks.h"

#include <stdarg.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "allocator_hooks.h"
#include "capture.h"
#include "core/map_calls.h"
#include "lifecycle.h"
#include "next_function.h"

#define FUNCTIONS(X) X(mmap) X(mremap) X(munmap) X(mprotect)
FUNCTIONS(MM_DECLARE_NEXT)

/* mremap gives up addresses before it can be reported. No other mapping may be reported meanwhile,
   since it could have been given them. */
static pthread_mutex_t remapping = PTHREAD_ERRORCHECK_MUTEX_INITIALIZER_NP;
static uint32_t remaps;
static bool has_reservations;

void mm_mapping_hooks_init(void) { FUNCTIONS(MM_FIND_NEXT) }

void mm_mapping_hooks_forked(void)
{
    remapping = (pthread_mutex_t)PTHREAD_ERRORCHECK_MUTEX_INITIALIZER_NP;
    remaps = 0;
}

static void send_call(mm_map_call call, mm_registers caller)
{
    call.is_programs_own = call.function != MM_MUNMAP && !mm_self.in_recorder &&
                           !mm_is_within(mm_allocator_code, caller.return_address) &&
                           !(mm_self.in_allocator && mm_is_called_from_hook(caller));
    if (call.is_programs_own && call.function == MM_MMAP && call.arguments[2] == PROT_NONE)
        MM_STORE(has_reservations, true);
    mm_channel *channel = mm_channel_open();
    if (!channel)
        return;
    mm_channel_keep_time(channel);
    memcpy(mm_event_words(channel), &call, sizeof call);
    mm_event header = {.kind = MM_EVENT_MAPPING, .words = MM_WORDS(sizeof call)};
    mm_event_publish(channel,
                     call.is_programs_own ? mm_capture_once(channel, header, caller) : header);
    mm_channel_close(channel);
}

MM_EXPORT void *mmap(void *addr, size_t len, int prot, int flags, int fd, off_t offset)
{
    mm_ensure_started();
    void *result = next_mmap(addr, len, prot, flags, fd, offset);
    if (result == MAP_FAILED)
        return result;
    if (MM_LOAD(remaps) && !pthread_mutex_lock(&remapping))
        pthread_mutex_unlock(&remapping);
    send_call((mm_map_call){.function = MM_MMAP,
                            .arguments = {(mm_addr)addr, len, (unsigned)prot, (unsigned)flags},
                            .result = (mm_addr)result},
              MM_CALLER());
    return result;
}

MM_EXPORT __typeof__(mmap64) mmap64 __attribute__((alias("mmap")));

MM_EXPORT void *mremap(void *addr, size_t old_len, size_t new_len, int flags, ...)
{
    va_list rest;
    va_start(rest, flags);
    void *wanted = flags & ~MREMAP_MAYMOVE ? va_arg(rest, void *) : NULL;
    va_end(rest);
    mm_ensure_started();
    __atomic_add_fetch(&remaps, 1, __ATOMIC_SEQ_CST);
    bool locked = !pthread_mutex_lock(&remapping);
    void *result = next_mremap(addr, old_len, new_len, flags, wanted);
    if (result != MAP_FAILED)
        send_call((mm_map_call){.function = MM_MREMAP,
                                .arguments = {(mm_addr)addr, old_len, new_len, (unsigned)flags},
                                .result = (mm_addr)result},
                  MM_CALLER());
    if (locked)
        pthread_mutex_unlock(&remapping);
    __atomic_sub_fetch(&remaps, 1, __ATOMIC_SEQ_CST);
    return result;
}

/* Reported first, like a free, so a call that the kernel will refuse has to be foreseen. */
MM_EXPORT int munmap(void *addr, size_t len)
{
    const mm_addr user_limit = (mm_addr)1 << 47;
    mm_ensure_started();
    if ((mm_addr)addr % (mm_addr)getpagesize() == 0 && len < user_limit)
        send_call((mm_map_call){.function = MM_MUNMAP, .arguments = {(mm_addr)addr, len}},
                  MM_CALLER());
    return next_munmap(addr, len);
}

MM_EXPORT int mprotect(void *addr, size_t len, int prot)
{
    mm_ensure_started();
    int result = next_mprotect(addr, len, prot);
    if (!result && prot != PROT_NONE && MM_LOAD(has_reservations))
        send_call((mm_map_call){.function = MM_MPROTECT,
                                .arguments = {(mm_addr)addr, len, (unsigned)prot}},
                  MM_CALLER());
    return result;
}
