#include "notes.h"

#include "intern.h"

enum { MAX_KINDS = 100 };

static mm_interner texts;
static struct {
    uint64_t count, written, at_checkpoint;
} notes[MAX_KINDS + 2];

void mm_note(const char *format, ...)
{
    static mm_text text;
    va_list arguments;
    text.count = 0;
    va_start(arguments, format);
    mm_put_list(&text, format, arguments);
    va_end(arguments);
    if (texts.entries.count >= MAX_KINDS && !mm_intern_find(&texts, text.items, text.count)) {
        text.count = 0;
        mm_put(&text, "further notes were left out");
    }
    notes[mm_intern(&texts, text.items, text.count)].count++;
}

void mm_notes_write(mm_text *out)
{
    for (uint32_t id = 1; id <= texts.entries.count; id++) {
        if (notes[id].count == notes[id].written)
            continue;
        notes[id].written = notes[id].count;
        mm_put(out, "#note %u %lu ", id, notes[id].count);
        mm_text_add_string(out, mm_interned_bytes(&texts, id));
        mm_put(out, "\n");
    }
}

void mm_notes_checkpoint(void)
{
    for (size_t id = 0; id < MM_COUNT(notes); id++)
        notes[id].at_checkpoint = notes[id].count;
}

void mm_notes_take_back(void)
{
    for (size_t id = 0; id < MM_COUNT(notes); id++)
        notes[id].count = notes[id].at_checkpoint;
}

void mm_notes_forget(void) { __builtin_memset(notes, 0, sizeof notes); }
