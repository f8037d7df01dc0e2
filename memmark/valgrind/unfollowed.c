#include "unfollowed.h"

#include <linux/mman.h>

#include "core/notes.h"
#include "linux/pages.h"
#include "linux/syscall.h"
#include "tool_api.h"

#include "pub_tool_clientstate.h"

enum { SHOWN = 8, PATH_SIZE = 400 };

static struct {
    uint32_t count;
    char paths[SHOWN][PATH_SIZE];
} * shared;
static uint32_t own_index;

void mm_unfollowed_init(void)
{
    shared = mm_host_map(VKI_PAGE_SIZE);
    MM_SYSCALL(__NR_mmap, shared, VKI_PAGE_SIZE, PROT_READ | PROT_WRITE | PROT_EXEC,
               MAP_SHARED | MAP_ANONYMOUS | MAP_FIXED, -1, 0);
}

static bool follows_children(void)
{
    bool follows = false;
    for (Word i = 0; i < VG_(sizeXA)(VG_(args_for_valgrind)); i++) {
        const char *value =
            mm_after(*(const char **)VG_(indexXA)(VG_(args_for_valgrind), i), "--trace-children=");
        follows = value ? mm_equal(value, "yes") : follows;
    }
    return follows;
}

void mm_unfollowed_add(const char *path)
{
    own_index =
        follows_children() ? SHOWN : __atomic_fetch_add(&shared->count, 1, __ATOMIC_RELAXED);
    if (own_index < SHOWN)
        VG_(strncpy)(shared->paths[own_index], path, PATH_SIZE - 1);
}

void mm_unfollowed_take_back(void)
{
    if (own_index < SHOWN)
        *shared->paths[own_index] = 0;
}

void mm_unfollowed_note(void)
{
    for (uint32_t i = 0; i < mm_min(shared->count, SHOWN); i++)
        if (*shared->paths[i])
            mm_note("%s was started but not profiled; add --trace-children=yes to follow children",
                    shared->paths[i]);
}
