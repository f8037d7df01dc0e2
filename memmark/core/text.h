/* Text that grows, with the profile's escaping. All zero is empty. */
#ifndef MM_TEXT_H
#define MM_TEXT_H

#include <stdarg.h>

#include "memory.h"

typedef MM_VECTOR(char) mm_text;

void mm_text_add(mm_text *text, const char *bytes, size_t size);
void mm_text_add_string(mm_text *text, const char *string);

/* Knows %d, %u, %ld, %lu, %lX, %% and %s. The last escapes backslashes and control bytes, so that
   users' text can break no line and drive no terminal. */
void mm_put(mm_text *text, const char *format, ...) MM_PRINTF(2, 3);
void mm_put_list(mm_text *text, const char *format, va_list arguments) MM_PRINTF(2, 0);

/* Puts a space before each. */
void mm_put_ids(mm_text *text, const uint32_t *ids, size_t count);

/* The text so far with a NUL after it, until the next change. */
const char *mm_text_string(mm_text *text);

void mm_text_free(mm_text *text);

#endif
