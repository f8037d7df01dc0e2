#include "loaded_objects.h"

#include <errno.h>

#include "channel.h"
#include "cuda/native_hooks.h"

enum { MAX_OBJECTS = 16384 };

/* Changed under the loader's lock, and read without it: `span.end` is set last and cleared first.
   Nobody unwinds through an object while it comes or goes. */
typedef struct {
    mm_span span;
    mm_eh_frame eh_frame;
    const Elf64_Phdr *headers;
    bool seen;
} known_object;

mm_span mm_own_code, mm_loader_code;
static known_object objects[MAX_OBJECTS];
static uint32_t object_limit;
static const struct r_debug *loader_state; /* its own: the program may have a stale copy */

mm_span mm_span_of(const mm_loaded *object)
{
    mm_span span = {UINTPTR_MAX, 0};
    for (const Elf64_Phdr *at = object->dlpi_phdr; at < object->dlpi_phdr + object->dlpi_phnum;
         at++)
        if (at->p_type == PT_LOAD) {
            span.start = mm_min(span.start, object->dlpi_addr + at->p_vaddr);
            span.end = mm_max(span.end, object->dlpi_addr + at->p_vaddr + at->p_memsz);
        }
    return span;
}

const char *mm_objects_locate(void)
{
    mm_loaded object;
    if (mm_loaded_at(_r_debug.r_brk, &object)) {
        mm_loader_code = mm_span_of(&object);
        loader_state = mm_loaded_export(&object, "_r_debug");
    }
    mm_loaded_at((mm_addr)mm_objects_locate, &object);
    mm_own_code = mm_span_of(&object);
    return object.dlpi_name;
}

/* The innermost: a small library can lie in the gap between the segments of the loader. */
static known_object *object_holding(mm_addr address)
{
    known_object *found = NULL;
    for (uint32_t i = 0, limit = MM_LOAD(object_limit); i < limit; i++)
        if (address < MM_LOAD(objects[i].span.end) && address >= objects[i].span.start &&
            (!found || objects[i].span.start > found->span.start))
            found = &objects[i];
    return found;
}

mm_eh_frame mm_host_eh_frame(mm_addr pc)
{
    const known_object *object = object_holding(pc);
    return object ? object->eh_frame : (mm_eh_frame){0};
}

/* dl_iterate_phdr lists the namespace of its caller, which a tail call would make another's. */
int mm_iterate_objects(int (*callback)(mm_loaded *, size_t, void *), void *data)
{
    volatile int result = dl_iterate_phdr(callback, data);
    return result;
}

static int mark_seen(mm_loaded *loaded, size_t size, void *data)
{
    (void)size, (void)data;
    known_object *object = object_holding(mm_span_of(loaded).start);
    if (object && object->headers == loaded->dlpi_phdr)
        object->seen = true;
    return 0;
}

static void forget_unseen(void)
{
    for (known_object *object = objects; object < objects + object_limit; object++) {
        if (object->span.end && !object->seen) {
            mm_send(MM_EVENT_UNLOAD, (uint64_t[]){object->span.start, object->span.end}, 2, NULL);
            MM_STORE(object->span.end, 0);
            mm_unwind_forget();
        }
        object->seen = false;
    }
}

static int add_if_new(mm_loaded *loaded, size_t size, void *data)
{
    (void)size, (void)data;
    mm_span span = mm_span_of(loaded);
    uint32_t index = 0;
    const known_object *holder = object_holding(span.start);
    if (!span.end || (holder && holder->span.start == span.start))
        return 0;
    while (index < object_limit && objects[index].span.end)
        index++;
    if (index == MAX_OBJECTS)
        return 1;
    known_object *object = &objects[index];
    object->span.start = span.start;
    object->eh_frame = mm_eh_frame_of(loaded->dlpi_phdr, loaded->dlpi_phnum, loaded->dlpi_addr);
    object->eh_frame.is_loaders = span.start == mm_loader_code.start;
    object->headers = loaded->dlpi_phdr;
    MM_STORE(object->span.end, span.end);
    MM_STORE(object_limit, (uint32_t)mm_max(object_limit, index + 1));
    mm_send(MM_EVENT_LOAD, (uint64_t[]){span.start, span.end, loaded->dlpi_addr}, 3,
            loaded->dlpi_name);
    mm_cuda_object_loaded(loaded);
    return 0;
}

/* Runs as the first callback, and so under the loader's lock, which it may take again. */
static int update_locked(mm_loaded *first, size_t size, void *added)
{
    static unsigned long long adds, subs;
    (void)size;
    bool any_gone = first->dlpi_subs != subs;
    *(bool *)added = first->dlpi_adds != adds;
    adds = first->dlpi_adds;
    subs = first->dlpi_subs;
    if (any_gone) {
        dl_iterate_phdr(mark_seen, NULL);
        forget_unseen();
    }
    if (*(bool *)added)
        dl_iterate_phdr(add_if_new, NULL);
    return 1;
}

bool mm_loader_is_at_work(void)
{
    return !loader_state ||
           __atomic_load_n(&loader_state->r_state, __ATOMIC_RELAXED) != RT_CONSISTENT;
}

void mm_objects_update(void)
{
    int saved_errno = errno;
    bool added = false;
    dl_iterate_phdr(update_locked, &added);
    /* The helper opens each file before the program can delete or replace it. */
    mm_channel *channel = added ? mm_channel_open() : NULL;
    if (channel) {
        mm_channel_await(channel);
        mm_channel_close(channel);
    }
    errno = saved_errno;
}
