/* This library comes first in its namespace, so libunwind calls the functions defined here. */
#include "general_unwinder.h"

#include <dlfcn.h>
#include <errno.h>
#include <unistd.h>

#define UNW_LOCAL_ONLY
#include <libunwind.h>

#include "readable.h"

static mm_program_services services;
static __typeof__(dl_iterate_phdr) *iterate_own_objects;

int dl_iterate_phdr(int (*callback)(struct dl_phdr_info *, size_t, void *), void *data)
{
    int found = services.iterate_objects(callback, data);
    return found ? found : iterate_own_objects(callback, data);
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

static int backtrace_by_steps(void **return_addresses, int most)
{
    unw_context_t context;
    unw_cursor_t cursor;
    unw_word_t address;
    int count = 0;
    if (unw_getcontext(&context) || unw_init_local(&cursor, &context))
        return 0;
    while (count < most && unw_step(&cursor) > 0 && !unw_get_reg(&cursor, UNW_REG_IP, &address))
        return_addresses[count++] = (void *)address;
    return count;
}

/* On AArch64, unw_backtrace stops short at large frames and signal frames. */
#ifdef __aarch64__
enum { ONLY_STEPS_WORK = 1 };
#else
enum { ONLY_STEPS_WORK = 0 };
#endif

/* unw_backtrace is far quicker, but nothing can make it forget a thread's cached frames. */
static int backtrace_here(void **return_addresses, int most, unsigned unloads)
{
    static __thread unsigned unloads_when_cached; /* plus 1 */
    __builtin_memset(readable_pages, 0, sizeof readable_pages);
    if (ONLY_STEPS_WORK || (unloads_when_cached && unloads_when_cached != unloads + 1))
        return backtrace_by_steps(return_addresses, most);
    unloads_when_cached = unloads + 1;
    return unw_backtrace(return_addresses, most);
}

mm_general_backtrace *mm_general_unwinder_start(const mm_program_services *program)
{
    services = *program;
    iterate_own_objects = dlsym(RTLD_NEXT, "dl_iterate_phdr");
    unw_get_accessors(unw_local_addr_space)->access_mem = read_word;
    /* This other cache would outlive a dlclose too. */
    unw_set_caching_policy(unw_local_addr_space, UNW_CACHE_NONE);
    return backtrace_here;
}
