#include "listener.h"

#include <errno.h>
#include <sys/time.h>
#include <unistd.h>

#include "ending.h"
#include "native/marker_socket.h"
#include "program.h"

enum { BACKLOG = 16, PATIENCE_US = 200000 };

static int listener = -1;

void mm_listener_close(void)
{
    if (listener >= 0)
        close(listener);
    listener = -1;
}

void mm_listener_open(void)
{
    struct sockaddr_un address;
    socklen_t size = mm_marker_address(&address, mm_program.process.pid);
    listener = socket(AF_UNIX, SOCK_SEQPACKET | SOCK_NONBLOCK, 0);
    if (listener >= 0 &&
        (bind(listener, (const struct sockaddr *)&address, size) || listen(listener, BACKLOG)))
        mm_listener_close();
}

static char serve(int caller)
{
    static char label[MEMMARK_MAX_LABEL + 2];
    struct ucred peer;
    socklen_t size = sizeof peer;
    if (getsockopt(caller, SOL_SOCKET, SO_PEERCRED, &peer, &size) ||
        (peer.uid && peer.uid != geteuid()))
        return EPERM;
    struct timeval patience = {0, PATIENCE_US};
    setsockopt(caller, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    ssize_t length = recv(caller, label, sizeof label - 1, 0);
    if (length <= 0)
        return EINVAL;
    label[length] = 0;
    mm_mark_from_outside(label);
    return 0;
}

int mm_listener_accept(void)
{
    if (listener < 0 && !mm_is_between_programs())
        mm_listener_open();
    return listener < 0 ? -1 : accept(listener, NULL, NULL);
}

void mm_listener_serve(int caller)
{
    char answer = serve(caller);
    send(caller, &answer, sizeof answer, MSG_NOSIGNAL | MSG_DONTWAIT);
    close(caller);
}
