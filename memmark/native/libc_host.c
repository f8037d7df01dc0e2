/* What the core and the shared Linux code need, in the launcher and the helper. */
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "linux/pages.h"
#include "linux/profile_file.h"
#include "linux/system.h"

static void *or_exit(void *memory)
{
    if (!memory || memory == MAP_FAILED) {
        mm_host_say("memmark: out of memory; the profile ends here\n");
        _exit(1);
    }
    return memory;
}

void *mm_host_map(size_t size)
{
    return or_exit(mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
}

void mm_host_unmap(void *start, size_t size) { munmap(start, size); }

void *mm_host_alloc(size_t size)
{
    return size < MM_OWN_PAGES_FROM ? or_exit(calloc(1, size)) : mm_pages_alloc(size);
}

void mm_host_free(void *memory, size_t size)
{
    if (size < MM_OWN_PAGES_FROM)
        free(memory);
    else
        mm_pages_free(memory, size);
}

const char *mm_host_getenv(const char *name) { return getenv(name); }

void mm_host_say(const char *line) { mm_write_all(STDERR_FILENO, line, mm_length(line)); }

int mm_host_keep_descriptor(int fd) { return fd; }
