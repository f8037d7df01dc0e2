/* Matches the function names that users give in options. */
#ifndef MM_FUNCTION_NAMES_H
#define MM_FUNCTION_NAMES_H

#include "base.h"

/* The length of `function` without a compiler's suffix, such as ".part.0" or " [clone .cold]". */
size_t mm_length_without_clone(const char *function);

/* The length without that, and without a C++ parameter list. */
size_t mm_length_without_parameters(const char *function);

/* Whether `given` means `function`: in full, or without its parameters. Debug information may hold
   only the last part of an inlined function's name, so there the last parts are compared. */
bool mm_names_function(const char *given, const char *function, bool inlined);

#endif
