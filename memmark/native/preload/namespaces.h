/* A helper can reach only processes and shared memory of its own namespaces. */
#ifndef MM_NAMESPACES_H
#define MM_NAMESPACES_H

#include <errno.h>
#include <sys/stat.h>

#include "core/base.h"

/* Each is 0 when it cannot be told, as in a chroot. */
typedef struct {
    uint64_t ipc, pid, childrens_pid;
} mm_namespaces;

MM_INLINE uint64_t mm_namespace_at(const char *path)
{
    int saved_errno = errno;
    struct stat status;
    /* The link to a new pid namespace leads nowhere until that has a process. */
    uint64_t id = !stat(path, &status) ? status.st_ino : !lstat(path, &status);
    errno = saved_errno;
    return id;
}

MM_INLINE mm_namespaces mm_namespaces_now(void)
{
    return (mm_namespaces){mm_namespace_at("/proc/thread-self/ns/ipc"),
                           mm_namespace_at("/proc/thread-self/ns/pid"),
                           mm_namespace_at("/proc/thread-self/ns/pid_for_children")};
}

/* Whether a child made now would be within reach of a helper that was started in `helpers`. */
MM_INLINE bool mm_children_stay_in(mm_namespaces helpers)
{
    mm_namespaces now = mm_namespaces_now();
    return (!now.ipc || now.ipc == helpers.ipc) &&
           (!now.childrens_pid || now.childrens_pid == helpers.pid);
}

#endif
