/* For hooks that are exported under a C library function's name. */
#ifndef MM_NEXT_FUNCTION_H
#define MM_NEXT_FUNCTION_H

#include <dlfcn.h>

#define MM_EXPORT __attribute__((visibility("default")))

/* With an X-macro list of names, these declare and find each function that a hook forwards to. */
#define MM_DECLARE_NEXT(name) static __typeof__(name) *next_##name;
#define MM_FIND_NEXT(name) next_##name = dlsym(RTLD_NEXT, #name);

#endif
