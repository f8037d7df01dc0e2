/* Reads the dynamic section of a loaded object. Unlike dlsym, this allocates nothing, leaves
   dlerror alone, reaches objects outside the global scope, and works before relocation. */
#ifndef MM_CUDA_OBJECTS_H
#define MM_CUDA_OBJECTS_H

#include <link.h>
#include <stdbool.h>
#include <stdint.h>

/* Finds the object that holds `address`. It takes the loader's lock for a moment. */
bool mm_cuda_object_at(uintptr_t address, struct dl_phdr_info *object);

/* Whether its soname starts with `prefix`. */
bool mm_cuda_object_is(const struct dl_phdr_info *object, const char *prefix);

/* The object's first program header of that type that holds `address`, or NULL. */
const ElfW(Phdr) *
    mm_cuda_object_segment(const struct dl_phdr_info *object, unsigned type, uintptr_t address);

/* The address of an exported function, or NULL. */
void *mm_cuda_object_export(const struct dl_phdr_info *object, const char *name);

/* Sends the calls that a relocated object makes to `name` to `hook`. No other object changes. */
void mm_cuda_object_rebind(const struct dl_phdr_info *object, const char *name, void *hook);

#endif
