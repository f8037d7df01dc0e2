/* This library comes first in its namespace, so libunwind calls the functions defined here. */
#include "general_unwinder.h"

#include <errno.h>
#include <unistd.h>

#define UNW_LOCAL_ONLY
#include <libunwind.h>

#include "readable.h"

static mm_program_services services;

int dl_iterate_phdr(int (*callback)(struct dl_phdr_info *, size_t, void *), void *data)
{
    return services.iterate_objects(callback, data);
}

int pthread_key_create(pthread_key_t *key, void (*destructor)(void *))
{
    return services.key_create(key, destructor);
}

int pthread_setspecific(pthread_key_t key, const void *pointer)
{
    return services.set_specific(key, pointer);
}

/* libunwind tests addresses by writing them to a pipe. The program could close that and open its
   own files under the same numbers, so there is no pipe, and read_word does the testing. */
int pipe2(int descriptors[2], int flags)
{
    (void)flags;
    descriptors[0] = descriptors[1] = -1;
    errno = ENOSYS;
    return -1;
}

enum { PAGE_BITS = 12, KNOWN_PAGES = 16 };
static __thread unw_word_t readable_pages[KNOWN_PAGES];

static int read_word(unw_addr_space_t space, unw_word_t address, unw_word_t *value, int write,
                     void *argument)
{
    (void)space, (void)argument;
    unw_word_t page = address >> PAGE_BITS, *known = &readable_pages[page % KNOWN_PAGES];
    bool is_known = page && *known == page && (address + sizeof *value - 1) >> PAGE_BITS == page;
    if (write || !(is_known || mm_is_word_readable(address)))
        return -UNW_EINVAL;
    *known = page;
    __builtin_memcpy(value, (const void *)address, sizeof *value);
    return 0;
}

static int backtrace_here(void **return_addresses, int most)
{
    __builtin_memset(readable_pages, 0, sizeof readable_pages);
    return unw_backtrace(return_addresses, most);
}

mm_general_backtrace *mm_general_unwinder_start(const mm_program_services *program)
{
    services = *program;
    unw_get_accessors(unw_local_addr_space)->access_mem = read_word;
    /* Its cache of whole frames is per thread and stays; this one has a lock, and outlives dlclose.
     */
    unw_set_caching_policy(unw_local_addr_space, UNW_CACHE_NONE);
    return backtrace_here;
}
