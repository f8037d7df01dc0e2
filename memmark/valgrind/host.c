/* What the core and the shared Linux code need, from Valgrind's core. */
#include "linux/pages.h"
#include "linux/profile_file.h"
#include "linux/system.h"
#include "tool_api.h"

void *mm_host_map(size_t size)
{
    /* It returns a pointer in older releases, and a SysRes in newer ones. */
    union {
        __typeof__(VG_(am_shadow_alloc)(0)) given;
        SysRes result;
        void *pointer;
    } mapped = {VG_(am_shadow_alloc)(size)};
    void *start = mapped.pointer;
    if (__builtin_types_compatible_p(__typeof__(mapped.given), SysRes))
        start = sr_isError(mapped.result) ? NULL : (void *)sr_Res(mapped.result);
    if (!start) {
        VG_(fmsg)("memmark: out of memory for the profile\n");
        VG_(exit)(1);
    }
    return start;
}

void mm_host_unmap(void *start, size_t size) { VG_(am_munmap_valgrind)((Addr)start, size); }

void *mm_host_alloc(size_t size)
{
    return size < MM_OWN_PAGES_FROM ? ML_(dinfo_zalloc)("memmark", size ? size : 1)
                                    : mm_pages_alloc(size);
}

void mm_host_free(void *memory, size_t size)
{
    if (size < MM_OWN_PAGES_FROM)
        ML_(dinfo_free)(memory);
    else
        mm_pages_free(memory, size);
}

const char *mm_host_getenv(const char *name) { return VG_(getenv)(name); }

void mm_host_say(const char *line) { VG_(umsg)("%s", line); }

int mm_host_keep_descriptor(int fd) { return VG_(safe_fd)(fd); }
