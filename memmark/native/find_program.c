#include "find_program.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static int can_run(const char *path)
{
    struct stat status;
    if (stat(path, &status))
        return ENOENT;
    return S_ISREG(status.st_mode) && !access(path, X_OK) ? 0 : EACCES;
}

int mm_find_program(const char *name, char path[PATH_MAX])
{
    const char *folders = strchr(name, '/') ? "" : getenv("PATH");
    size_t name_size = strlen(name) + 1;
    int error = ENOENT;
    for (const char *at = folders ? folders : "/bin:/usr/bin";; at++) {
        size_t length = strcspn(at, ":");
        if (length + 1 + name_size <= PATH_MAX) {
            char *end = mempcpy(path, at, length);
            if (length)
                *end++ = '/';
            memcpy(end, name, name_size);
            int refusal = can_run(path);
            if (!refusal)
                return 0;
            error = refusal == EACCES ? EACCES : error;
        }
        if (!*(at += length))
            return error;
    }
}
