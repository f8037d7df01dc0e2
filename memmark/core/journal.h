/* Decides what goes into the file, and when: on a marker, on growth, when overdue, and at the end.
   Each time it first catches up, by writing the waiting samples with any new peak among them. */
#ifndef MM_JOURNAL_H
#define MM_JOURNAL_H

#include "header.h"
#include "stacks.h"
#include "threads.h"

/* Begins a file. A forked child's gets no byte until the child has something of its own to say. */
void mm_journal_start(const mm_process *process);

/* A space's peak has passed its `flush_above`. */
void mm_journal_growth(void);

/* Ends the current interval, and begins one named `group`. */
void mm_journal_marker(const char *label, const char *group, const mm_thread *thread,
                       mm_stack *stack);

/* Call often. Samples when one is due, and writes when that is overdue. */
void mm_journal_tick(void);

/* Call when no tick may come for a long while. It writes if there is news, but only so often. */
bool mm_journal_has_news(void);
void mm_journal_before_waiting(void);

/* Brings the file up to date now. */
void mm_journal_flush(void);

/* Whether the end record is the last, and nothing has happened since. */
bool mm_journal_is_ended(void);

/* Writes the end record, unless a forked child has nothing to say; returns whether it did. After a
   failed exec, mm_journal_flush takes it back. */
bool mm_journal_end(const char *reason, bool is_exec);

#endif
