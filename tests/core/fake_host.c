/* The core's host in tests: the profile goes to standard output, and code at N is function fN. */
#include <stdio.h>
#include <stdlib.h>

#include "core/host.h"

void *mm_host_alloc(size_t size) { return calloc(1, size ? size : 1); }

void mm_host_free(void *memory, size_t size)
{
    (void)size;
    free(memory);
}

void mm_host_write(const char *bytes, size_t size) { (void)fwrite(bytes, 1, size, stdout); }

void mm_host_describe(mm_addr pc, mm_location_sink *sink)
{
    char name[32];
    (void)snprintf(name, sizeof name, "f%lu", pc);
    sink("/made/up", name, NULL, 0);
}

bool mm_host_thread_name(uint32_t os_id, char name[MM_THREAD_NAME_SIZE])
{
    return snprintf(name, MM_THREAD_NAME_SIZE, "t%u", os_id) > 0;
}
