/* Tells the user of an --alloc-fn, --ignore-fn or --mark-fn that did nothing. */
#ifndef MM_FUNCTION_OPTIONS_H
#define MM_FUNCTION_OPTIONS_H

/* `given` is the very pointer that the options hold. */
void mm_function_option_used(const char *given);

void mm_note_unused_function_options(void);

#endif
