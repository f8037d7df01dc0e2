/* Feeds the core made-up events. Its arguments are options. Each line of its input is
   VERB THREAD TEXT NUMBER NUMBER NUMBER [PC]..., and a verb ignores what it does not need. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/heap.h"
#include "core/journal.h"
#include "core/mappings.h"
#include "core/named_spaces.h"
#include "core/pools.h"
#include "core/recorder.h"
#include "core/regions.h"
#include "core/run.h"

enum { THREADS = 4 };

static void replay(const char *verb, mm_thread *thread, const char *text, const uint64_t *n,
                   mm_stack *stack)
{
    if (mm_equal(verb, "alloc"))
        mm_heap_alloc(thread, n[0], n[1], stack);
    else if (mm_equal(verb, "free") && !mm_heap_free(thread, n[0]))
        mm_heap_note_unknown_free();
    else if (mm_equal(verb, "resize"))
        mm_heap_resize(thread, mm_heap_hold(n[0]), n[1], n[2], stack);
    else if (mm_equal(verb, "failed_resize"))
        mm_heap_put_back(mm_heap_hold(n[0]));
    else if (mm_equal(verb, "map"))
        mm_mapping_add(thread, n[0], n[1], stack);
    else if (mm_equal(verb, "unmap"))
        mm_mapping_remove(thread, n[0], n[1]);
    else if (mm_equal(verb, "register"))
        mm_named_alloc(thread, text, n[0], n[1], stack);
    else if (mm_equal(verb, "unregister"))
        mm_named_free(thread, text, n[0]);
    else if (mm_equal(verb, "unregister_all"))
        mm_named_free_all(thread, text);
    else if (mm_equal(verb, "custom"))
        mm_custom_alloc(thread, n[0], n[1], stack);
    else if (mm_equal(verb, "mark"))
        mm_journal_marker(text, text, thread, stack);
    else if (mm_equal(verb, "begin"))
        mm_region_begin(thread, text, 0);
    else if (mm_equal(verb, "end"))
        mm_region_end(thread, text);
    else if (mm_equal(verb, "flush"))
        mm_journal_flush();
}

int main(int count, char **arguments)
{
    const char *error = NULL;
    mm_run.options = mm_default_options(MM_TIME_BYTES);
    for (int i = 1; i < count; i++)
        if (!mm_options_parse(&mm_run.options, arguments[i], &error) || error)
            return 2;
    static const mm_process process = {
        .engine = "test", .run = "0", .host = "", .rank = -1, .ranks = -1};
    mm_thread *threads[THREADS] = {mm_recorder_start(&process)};
    for (uint32_t i = 1; i < THREADS; i++)
        threads[i] = mm_thread_new(i);

    for (char line[1024], *rest; fgets(rest = line, sizeof line, stdin);) {
        const char *verb = strsep(&rest, " ");
        mm_thread *thread = threads[strtoul(strsep(&rest, " "), NULL, 10) % THREADS];
        const char *text = strsep(&rest, " ");
        uint64_t numbers[3];
        for (int i = 0; i < 3; i++)
            numbers[i] = strtoull(rest, &rest, 10);
        mm_addr pcs[64];
        unsigned depth = 0;
        while ((pcs[depth] = strtoull(rest, &rest, 10)))
            depth++;
        replay(verb, thread, text, numbers, mm_allocation_stack(pcs, depth, false));
    }
    return !mm_recorder_end(MM_EXITED);
}
