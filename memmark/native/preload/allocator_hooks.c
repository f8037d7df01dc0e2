#include "allocator_hooks.h"

#include <dlfcn.h>

#include "capture.h"
#include "core/allocators.h"
#include "lifecycle.h"
#include "native/redirect.h"
#include "private_heap.h"

/* No allocator function takes more words, and passing on unused registers does no harm. */
#define PARAMETERS uintptr_t a, uintptr_t b, uintptr_t c, uintptr_t d, uintptr_t e
#define ARGUMENTS a, b, c, d, e
typedef uintptr_t allocator_function(PARAMETERS);

mm_span mm_allocator_code;
static bool watches_heap;

MM_INLINE void send_word(mm_event_kind kind, mm_addr word)
{
    mm_channel *channel = mm_channel_open();
    if (MM_UNLIKELY(!channel))
        return;
    mm_channel_keep_time(channel);
    *mm_event_words(channel) = word;
    mm_event_publish(channel, (mm_event){.kind = kind, .words = 1});
    mm_channel_close(channel);
}

MM_INLINE void send_block(mm_event_kind kind, mm_addr block, uint64_t size, mm_registers caller)
{
    mm_channel *channel = mm_channel_open();
    if (MM_UNLIKELY(!channel))
        return;
    mm_channel_keep_time(channel);
    uint64_t *words = mm_event_words(channel);
    words[0] = mm_self.last_block = block;
    words[1] = size;
    mm_event_publish(channel,
                     mm_capture_allocation(channel, (mm_event){.kind = kind, .words = 2}, caller));
    mm_channel_close(channel);
}

/* A block leaves the table before the real call, since another thread may be given its address at
   once. operator new may run the program's handler, so there the malloc inside counts, if any. */
MM_INLINE uintptr_t record(mm_signature call, allocator_function *real, mm_registers caller,
                           PARAMETERS)
{
    const uintptr_t arguments[] = {ARGUMENTS};
    mm_addr old = mm_call_block(call, arguments);
    uint64_t size = mm_call_size(call, arguments);
    if (call.kind == MM_CALL_FREE && old)
        send_word(MM_EVENT_FREE, old);
    else if (mm_call_resizes(call) && old)
        send_word(MM_EVENT_HOLD, old);
    else if (call.kind == MM_CALL_NEW)
        mm_self.last_block = 0;

    bool was_in_allocator = mm_self.in_allocator;
    mm_self.in_allocator = was_in_allocator || call.kind != MM_CALL_NEW;
    uintptr_t result = real(ARGUMENTS);
    mm_self.in_allocator = was_in_allocator;
    if (call.kind == MM_CALL_FREE)
        return result;

    mm_addr block = mm_call_result(call, old, &size, result);
    if (!mm_call_resizes(call) || !old) {
        if (block && (call.kind != MM_CALL_NEW || block != mm_self.last_block))
            send_block(MM_EVENT_ALLOC, block, size, caller);
    } else if (block || mm_call_frees_on_null(call, size)) {
        send_block(MM_EVENT_RESIZE, block, size, caller);
    } else {
        send_word(MM_EVENT_PUT_BACK, old);
    }
    return result;
}

/* Any call at all: the first, a nested one, the loader's, or one made for the recorder. */
static MM_NOINLINE uintptr_t handle(PARAMETERS, mm_signature call, void **real, mm_registers caller)
{
    const uintptr_t arguments[] = {ARGUMENTS};
    mm_addr old = call.kind == MM_CALL_ALLOC_OUT ? 0 : mm_call_block(call, arguments);
    mm_ensure_started();
    bool from_loader = mm_is_within(mm_loader_code, caller.return_address);
    bool for_recorder = mm_self.in_recorder && (from_loader || !mm_is_set_up);
    if (call.kind == MM_CALL_FREE && mm_is_private(old))
        return 0;
    if (mm_is_private(old) || (for_recorder && !old && call.kind != MM_CALL_FREE)) {
        mm_addr block = mm_private_alloc(mm_call_size(call, arguments), old);
        if (block || old)
            return block;
    }
    if (!*real)
        return 0;
    if (from_loader && !for_recorder && mm_is_recording() && mm_loader_is_at_work())
        mm_objects_update();
    if (!watches_heap || (mm_self.in_allocator && mm_is_called_from_hook(caller)))
        return ((allocator_function *)*real)(ARGUMENTS);
    return record(call, *real, caller, ARGUMENTS);
}

MM_INLINE uintptr_t handle_quickly(PARAMETERS, mm_signature call, void **real, mm_registers caller)
{
    const uintptr_t arguments[] = {ARGUMENTS};
    if (MM_UNLIKELY(!watches_heap || mm_self.in_allocator || mm_self.in_recorder ||
                    mm_is_within(mm_loader_code, caller.return_address) ||
                    mm_is_private(mm_call_block(call, arguments))))
        return handle(ARGUMENTS, call, real, caller);
    return record(call, *real, caller, ARGUMENTS);
}

#define DEFINE_HOOK(hook, handler, ...)                                                  \
    static void *hook##_real;                                                            \
    uintptr_t hook(PARAMETERS)                                                           \
    {                                                                                    \
        return handler(ARGUMENTS, (mm_signature)MM_SIGNATURE(__VA_ARGS__), &hook##_real, \
                       MM_CALLER());                                                     \
    }

#define DEFINE_EXPORT(name, ...)                                                            \
    __attribute__((visibility("default"))) allocator_function export_##name __asm__(#name); \
    DEFINE_HOOK(export_##name, handle_quickly, __VA_ARGS__)

#define DEFINE_REDIRECT(name, ...)             \
    static allocator_function redirect_##name; \
    DEFINE_HOOK(redirect_##name, handle, __VA_ARGS__)

#define GLIBC_ALIASES(X)                \
    X(__libc_malloc, ALLOC, _, 0, _)    \
    X(__libc_calloc, ALLOC, _, 1, 0)    \
    X(__libc_realloc, REALLOC, 0, 1, _) \
    X(__libc_memalign, ALLOC, _, 1, _)  \
    X(__libc_free, FREE, 0, _, _)
#define ALL_ALLOCATORS(X) MM_STANDARD_ALLOCATORS(X) MM_OPTIONAL_ALLOCATORS(X) GLIBC_ALIASES(X)

MM_STANDARD_ALLOCATORS(DEFINE_EXPORT)
ALL_ALLOCATORS(DEFINE_REDIRECT)

#define FIND_NEXT(name, ...) export_##name##_real = dlsym(RTLD_NEXT, #name);
#define LIST_REDIRECT(name, ...) {#name, redirect_##name, &redirect_##name##_real},

void mm_allocator_find(void) { MM_STANDARD_ALLOCATORS(FIND_NEXT) }

void mm_allocator_redirect(void)
{
    static const mm_redirect redirects[] = {ALL_ALLOCATORS(LIST_REDIRECT)};
    mm_loaded allocator;
    watches_heap = mm_session.control->watches_heap;
    if (!mm_loaded_at((mm_addr)export_malloc_real, &allocator))
        return;
    if (!mm_loaded_is(&allocator, "libc.so"))
        mm_allocator_code = mm_span_of(&allocator);
    mm_redirect_exports(&allocator, redirects, MM_COUNT(redirects));
}
