#include "function_options.h"

#include "map.h"
#include "notes.h"
#include "run.h"

static mm_map used = MM_MAP_OF(0);

void mm_function_option_used(const char *given) { mm_map_at(&used, (uintptr_t)given); }

static void note_unused(const mm_words *list, const char *option, const char *wanted)
{
    for (uint32_t i = 0; i < list->count; i++)
        if (!mm_map_find(&used, (uintptr_t)list->items[i]))
            mm_note("%s=%s matched no function that %s", option, list->items[i], wanted);
}

void mm_note_unused_function_options(void)
{
    note_unused(&mm_run.options.alloc_fns, "--alloc-fn", "called an allocator");
    note_unused(&mm_run.options.ignore_fns, "--ignore-fn", "called an allocator");
    note_unused(&mm_run.options.mark_fns, "--mark-fn", "ran; it may be inlined or stripped");
}
