/* Matches the function names that users give in options. */
#ifndef MM_FUNCTION_NAMES_H
#define MM_FUNCTION_NAMES_H

#include "base.h"

/* As reports show it: without a compiler's suffix (".part.0"), a symbol version or an ABI tag, and
   a Fortran module's procedure as module::procedure. It lasts until the next call here. */
const char *mm_plain_function_name(const char *function);

/* Whether `matches` accepts the function as it is, or its plain name with or without the
   parameters and the return type. */
bool mm_some_spelling(const char *function, bool (*matches)(const char *given, const char *name),
                      const char *given);

/* Whether `given` is some spelling of `function`. Debug information may hold
   only the last part of an inlined function's name, so there the last parts are compared. */
bool mm_names_function(const char *given, const char *function, bool inlined);

#endif
