#include "cuda/nvtx.h"

#include <pthread.h>
#include <string.h>

#include "cuda/nvtx_api.h"
#include "cuda/nvtx_text.h"
#include "cuda/system.h"
#include "cuda/table.h"
#include "elf/dynamic.h"

#define CALLER ((uintptr_t)__builtin_return_address(0))

/* The top bits keep these ids apart from each other and from VALGRIND_MEMMARK_SCOPE's addresses. */
#define STARTED_RANGE ((uint64_t)2 << 62)
#define PUSHED_RANGE ((uint64_t)3 << 62)
#define LEVEL_BITS 24

/* A domain's handle is its interned name, and a registered string's is its interned text. */
typedef const char *domain_handle;

static const char *text_of(const mm_nvtx_event *event, mm_nvtx_label *label)
{
    if (event && event->message_type == MM_NVTX_WIDE)
        return mm_nvtx_narrowed(event->message, label);
    if (event &&
        (event->message_type == MM_NVTX_NARROW || event->message_type == MM_NVTX_REGISTERED))
        return event->message;
    return "(unnamed)";
}

static void send(enum memmark_request request, const mm_nvtx_event *event, uint64_t id,
                 uintptr_t caller)
{
    mm_nvtx_label label;
    memmark_send_from_(request, (uintptr_t)text_of(event, &label), id, 0, caller);
}

static uint64_t mark(domain_handle domain, const mm_nvtx_event *event, uintptr_t caller)
{
    (void)domain;
    send(MEMMARK_REQUEST_MARK, event, 0, caller);
    return 0;
}

static uint64_t start(domain_handle domain, const mm_nvtx_event *event, uintptr_t caller)
{
    (void)domain;
    static uint64_t started;
    uint64_t id = STARTED_RANGE | __atomic_add_fetch(&started, 1, __ATOMIC_RELAXED);
    send(MEMMARK_REQUEST_RANGE_BEGIN, event, id, caller);
    return id;
}

static void end(uint64_t id)
{
    if (id)
        memmark_send_from_(MEMMARK_REQUEST_RANGE_END, id, 0, 0, 0);
}

static void end_in_domain(domain_handle domain, uint64_t id)
{
    (void)domain;
    end(id);
}

/* The ranges that one thread has pushed in one domain. It exists while there are any. */
typedef struct {
    mm_cuda_entry entry;
    uint64_t first_id;
    int depth;
} range_stack;

static mm_cuda_lock stacks_lock;
static mm_cuda_table stacks = {.entry_bytes = sizeof(range_stack)};

/* Like pop, it returns the range's level, or -1. */
static uint64_t push(domain_handle domain, const mm_nvtx_event *event, uintptr_t caller)
{
    static uint64_t stacks_made;
    mm_cuda_acquire(&stacks_lock);
    range_stack *stack = mm_cuda_table_find(&stacks, (uintptr_t)domain, pthread_self());
    if (!stack && (stack = mm_cuda_table_add(&stacks, (uintptr_t)domain, pthread_self())))
        stack->first_id = PUSHED_RANGE | ++stacks_made << LEVEL_BITS;
    mm_cuda_release(&stacks_lock);
    if (!stack)
        return (uint64_t)-1;
    send(MEMMARK_REQUEST_RANGE_BEGIN, event, stack->first_id + stack->depth, caller);
    return stack->depth++;
}

static int pop_in_domain(domain_handle domain)
{
    int level = -1;
    uint64_t id = PUSHED_RANGE; /* never begun, so the recorder notes a pop too many */
    mm_cuda_acquire(&stacks_lock);
    range_stack *stack = mm_cuda_table_find(&stacks, (uintptr_t)domain, pthread_self());
    if (stack) {
        level = --stack->depth;
        id = stack->first_id + level;
        if (level == 0)
            mm_cuda_table_remove(&stacks, &stack->entry);
    }
    mm_cuda_release(&stacks_lock);
    end(id);
    return level;
}

static int pop(void) { return pop_in_domain(NULL); }

/* The four ways to name an event. NVTX reads as much of the result as its own type holds. */
#define EVENT_CALLBACKS(action)                                                                \
    static uint64_t action##_in_domain(domain_handle domain, const mm_nvtx_event *event)       \
    {                                                                                          \
        return action(domain, event, CALLER);                                                  \
    }                                                                                          \
    static uint64_t action##_event(const mm_nvtx_event *event)                                 \
    {                                                                                          \
        return action(NULL, event, CALLER);                                                    \
    }                                                                                          \
    static uint64_t action##_narrow(const char *text)                                          \
    {                                                                                          \
        return action(NULL, &(mm_nvtx_event){.message_type = MM_NVTX_NARROW, .message = text}, \
                      CALLER);                                                                 \
    }                                                                                          \
    static uint64_t action##_wide(const wchar_t *text)                                         \
    {                                                                                          \
        return action(NULL, &(mm_nvtx_event){.message_type = MM_NVTX_WIDE, .message = text},   \
                      CALLER);                                                                 \
    }

EVENT_CALLBACKS(mark)
EVENT_CALLBACKS(start)
EVENT_CALLBACKS(push)

static const char *intern_wide(const wchar_t *text)
{
    mm_nvtx_label label;
    return mm_nvtx_interned(mm_nvtx_narrowed(text, &label));
}

static const char *register_narrow(domain_handle domain, const char *text)
{
    (void)domain;
    return mm_nvtx_interned(text);
}

static const char *register_wide(domain_handle domain, const wchar_t *text)
{
    (void)domain;
    return intern_wide(text);
}

/* By NvtxCallbackIdCore and NvtxCallbackIdCore2. NVTX makes the rest do nothing. */
static void *const core_callbacks[] = {
    [1] = mark_event,   [2] = mark_narrow, [3] = mark_wide, [4] = start_event,
    [5] = start_narrow, [6] = start_wide,  [7] = end,       [8] = push_event,
    [9] = push_narrow,  [10] = push_wide,  [11] = pop};
static void *const core2_callbacks[] = {
    [1] = mark_in_domain, [2] = start_in_domain,   [3] = end_in_domain,
    [4] = push_in_domain, [5] = pop_in_domain,     [10] = register_narrow,
    [11] = register_wide, [12] = mm_nvtx_interned, [13] = intern_wide};

static void attach(const mm_nvtx_callbacks *table, int module, void *const *callbacks, size_t count)
{
    void ***slots = NULL;
    unsigned slot_count = 0;
    if (table->get_slots(module, &slots, &slot_count))
        for (size_t i = 0; i < count && i < slot_count; i++)
            if (callbacks[i] && slots[i])
                *slots[i] = callbacks[i];
}

__attribute__((visibility("default"))) int InitializeInjectionNvtx2(mm_nvtx_get_table *get_table);
__attribute__((visibility("default"))) int InitializeInjectionNvtxExtension(void *module);

/* Each object that uses NVTX has a copy of it, and each copy calls this once. */
int InitializeInjectionNvtx2(mm_nvtx_get_table *get_table)
{
    const mm_nvtx_callbacks *table = get_table(MM_NVTX_CALLBACKS_TABLE);
    if (!table)
        return 0;
    attach(table, MM_NVTX_CORE, core_callbacks, sizeof core_callbacks / sizeof(void *));
    attach(table, MM_NVTX_CORE2, core2_callbacks, sizeof core2_callbacks / sizeof(void *));
    return 1;
}

/* Declines payloads, counters and the like. Without it their dlsym would fail, which allocates. */
int InitializeInjectionNvtxExtension(void *module)
{
    (void)module;
    return 0;
}

/* dlopen("") is the program's global scope, which holds the two functions above. Unlike this
   library's own path it makes the loader allocate nothing, but libnvToolsExt refuses it. */
char *mm_nvtx_variable(const char *name, char *value, uintptr_t caller)
{
    if (value || strcmp(name, "NVTX_INJECTION64_PATH") != 0)
        return value;
    struct dl_phdr_info object;
    if (mm_loaded_at(caller, &object) && mm_loaded_is(&object, "libnvToolsExt") &&
        mm_loaded_at((uintptr_t)attach, &object))
        return (char *)object.dlpi_name;
    return "";
}
