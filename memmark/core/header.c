#include "header.h"

#include "definitions.h"

enum { FORMAT_VERSION = 1 };

static void put_words(mm_text *out, const char *key, const mm_words *words)
{
    mm_put(out, "%s:", key);
    for (uint32_t i = 0; i < words->count; i++)
        mm_put(out, " %s", words->items[i]);
    mm_text_add_string(out, words->count ? "\n" : " (none)\n");
}

void mm_header_write_massif(mm_text *out, const mm_process *process)
{
    put_words(out, "desc", &mm_run.options.given);
    put_words(out, "cmd", &process->command);
    mm_put(out, "time_unit: %s\n", mm_time_unit_name(mm_run.options.time_unit));
}

void mm_header_write_run(mm_text *out, const mm_process *process)
{
    mm_put(out, "#process run %s\n", process->run);
}

static void put_percentage(mm_text *out, uint32_t value)
{
    mm_put(out, "%u.", value / MM_PERCENT);
    uint32_t unit = MM_PERCENT;
    do {
        value %= unit;
        unit /= 10;
        mm_put(out, "%u", value / unit);
    } while (value % unit);
}

void mm_header_write(mm_text *out, const mm_process *process)
{
    static const char *const origins[] = {"start", "fork", "exec"};
    mm_header_write_massif(out, process);
    mm_put(out, "#memmark %d\n", FORMAT_VERSION);
    mm_header_write_run(out, process);
    mm_put(out, "#process engine %s\n#process version %s\n", process->engine, MEMMARK_VERSION);
    mm_put(out, "#process pid %u\n#process parent %u\n#process host %s\n", process->pid,
           process->parent, process->host);
    mm_put(out, "#process origin %s\n#process started %lu\n", origins[process->origin],
           process->started);
    if (process->rank >= 0)
        mm_put(out, "#process rank %ld\n", process->rank);
    if (process->ranks >= 0)
        mm_put(out, "#process ranks %ld\n", process->ranks);
    mm_put(out, "#process depth %u\n#process threshold ", mm_run.options.depth);
    put_percentage(out, mm_run.options.threshold);
    mm_put(out, "\n");
    mm_define_space(out, &mm_heap);
    mm_define_phase(out, mm_current_interval);
}
