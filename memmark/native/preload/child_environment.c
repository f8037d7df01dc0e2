#include "child_environment.h"

#include <string.h>
#include <unistd.h>

#include "native/protocol.h"
#include "private_heap.h"

#define PRELOAD "LD_PRELOAD="

static const char *const our_names[] = {MM_RUN_VARIABLE "=", MM_OPTIONS_VARIABLE "="};
static char *ours[MM_COUNT(our_names)];
static const char *our_library;

static char *entry_in(char *const *list, const char *name)
{
    for (; list && *list; list++)
        if (mm_after(*list, name))
            return *list;
    return NULL;
}

void mm_child_environment_init(const char *preload_path)
{
    our_library = preload_path;
    for (size_t i = 0; i < MM_COUNT(ours); i++) {
        const char *entry = entry_in(environ, our_names[i]);
        if (entry && (ours[i] = (char *)mm_private_alloc(strlen(entry) + 1, 0)))
            memcpy(ours[i], entry, strlen(entry));
    }
}

static size_t list_size(char *const *given)
{
    size_t count = 0;
    while (given && given[count])
        count++;
    return count + MM_COUNT(ours) + 2;
}

size_t mm_child_environment_size(char *const *given)
{
    const char *preload = entry_in(given, PRELOAD);
    size_t bytes = sizeof PRELOAD + (our_library ? strlen(our_library) : 0) + 1;
    return list_size(given) + MM_WORDS(bytes + (preload ? strlen(preload) : 0));
}

/* Ours must come first, to be the one whose malloc the program calls. A nested `memmark` has put
   its own there. */
static void write_preload(char *to, const char *libraries, bool preloads)
{
    char *start = to = stpcpy(to, PRELOAD);
    const char *theirs = libraries + strcspn(libraries, ": ");
    size_t name_length = strlen(MM_PRELOAD_FILE);
    bool has_recorder_first = (size_t)(theirs - libraries) >= name_length &&
                              mm_after(theirs - name_length, MM_PRELOAD_FILE);
    if (preloads)
        to = has_recorder_first ? mempcpy(to, libraries, (size_t)(theirs - libraries))
                                : stpcpy(to, our_library);
    while (*(libraries += strspn(libraries, ": "))) {
        size_t length = strcspn(libraries, ": ");
        if (!memmem(libraries, length, MM_PRELOAD_FILE, name_length))
            to = mempcpy(to > start ? stpcpy(to, ":") : to, libraries, length);
        libraries += length;
    }
    *to = 0;
}

char *const *mm_child_environment(char *const *given, bool preloads, char **room)
{
    if (!ours[0])
        return given;
    const char *preload = entry_in(given, PRELOAD);
    char **next = room, *new_preload = (char *)(room + list_size(given));
    write_preload(new_preload, preload ? preload + strlen(PRELOAD) : "", preloads);
    for (char *const *entry = given; entry && *entry; entry++)
        *next++ = mm_after(*entry, PRELOAD) ? new_preload : *entry;
    if (!preload)
        *next++ = new_preload;
    for (size_t i = 0; i < MM_COUNT(ours); i++)
        if (ours[i] && !entry_in(given, our_names[i]))
            *next++ = ours[i];
    *next = NULL;
    return room;
}
