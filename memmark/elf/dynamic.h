/* Reads the dynamic section of a loaded object. Unlike dlsym, this allocates nothing, leaves
   dlerror alone, reaches objects outside the global scope, and works before relocation. */
#ifndef MM_ELF_DYNAMIC_H
#define MM_ELF_DYNAMIC_H

#include <link.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct dl_phdr_info mm_loaded;

/* The object's first program header of that type that holds `address`, or NULL. */
const Elf64_Phdr *mm_loaded_segment(const mm_loaded *object, unsigned type, uintptr_t address);

/* Finds the object that holds `address`. It takes the loader's lock for a moment. */
bool mm_loaded_at(uintptr_t address, mm_loaded *object);

/* Whether its soname starts with `prefix`. */
bool mm_loaded_is(const mm_loaded *object, const char *prefix);

/* The next definition of `name` after `previous`, which starts as NULL. A name has one for each of
   its versions. */
Elf64_Sym *mm_loaded_symbol(const mm_loaded *object, const char *name, const Elf64_Sym *previous);

/* The address of an exported function, or NULL. */
void *mm_loaded_export(const mm_loaded *object, const char *name);

/* Visits each word that the loader fills with a symbol's address. */
typedef void mm_import_visitor(const mm_loaded *object, const char *name, void **slot, void *data);
void mm_loaded_imports(const mm_loaded *object, mm_import_visitor *visit, void *data);

/* Stores a word in the object, even in a page that is read-only. `relocated` says whether the
   loader has protected its relocated data yet. */
bool mm_loaded_patch(const mm_loaded *object, void *word, uintptr_t value, bool relocated);

#endif
