/* Hooks functions of a loaded object without exporting their names, so that a program which tests
   for an allocator or a driver finds one only when it is really there. */
#ifndef MM_REDIRECT_H
#define MM_REDIRECT_H

#include <stddef.h>

#include "elf/dynamic.h"

typedef struct {
    const char *name;
    void *hook;
    void **real; /* receives the object's own function; untouched when it has none */
} mm_redirect;

/* Makes every reference to those exports of `object` lead to the hooks: references already bound,
   and later ones by any route (lazy binding, dlopen, dlsym, RTLD_DEEPBIND). It allocates nothing
   and runs none of the object's code, so it is safe inside the loader. */
void mm_redirect_exports(const mm_loaded *object, const mm_redirect *table, size_t count);

#endif
