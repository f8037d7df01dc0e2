/* Things that the user should know about a run. Equal notes are counted, not repeated. */
#ifndef MM_NOTES_H
#define MM_NOTES_H

#include "text.h"

/* Takes mm_put's formats. */
void mm_note(const char *format, ...) MM_PRINTF(1, 2);

/* Writes the notes whose count has changed. */
void mm_notes_write(mm_text *out);

/* For notes that hold only if an exec succeeds. */
void mm_notes_checkpoint(void);
void mm_notes_take_back(void);

void mm_notes_forget(void);

#endif
