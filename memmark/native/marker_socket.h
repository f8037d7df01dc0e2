/* Where `memmark --mark` finds a process's helper. The label is one message, and the answer one
   byte: 0, or an errno. */
#ifndef MM_MARKER_SOCKET_H
#define MM_MARKER_SOCKET_H

#include <stdio.h>
#include <sys/socket.h>
#include <sys/un.h>

#include "core/base.h"

/* An abstract name, which leaves nothing behind. Returns the address's length. */
MM_INLINE socklen_t mm_marker_address(struct sockaddr_un *address, uint32_t pid)
{
    *address = (struct sockaddr_un){.sun_family = AF_UNIX};
    int length = snprintf(address->sun_path + 1, sizeof address->sun_path - 1, "memmark.%u", pid);
    return (socklen_t)(offsetof(struct sockaddr_un, sun_path) + 1 + (size_t)length);
}

#endif
