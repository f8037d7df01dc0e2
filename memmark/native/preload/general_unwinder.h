/* The small library through which the preload uses libunwind. It lives in a link namespace of its
   own, with a second C library that knows nothing of the program's objects or thread keys. */
#ifndef MM_GENERAL_UNWINDER_H
#define MM_GENERAL_UNWINDER_H

#include <link.h>
#include <pthread.h>

typedef struct {
    __typeof__(dl_iterate_phdr) *iterate_objects;
    __typeof__(pthread_key_create) *key_create;
    __typeof__(pthread_setspecific) *set_specific;
} mm_program_services;

/* `unloads` is how many objects the program has unloaded so far. */
typedef int mm_general_backtrace(void **return_addresses, int most, unsigned unloads);

mm_general_backtrace *mm_general_unwinder_start(const mm_program_services *program);

#endif
