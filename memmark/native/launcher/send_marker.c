#include <errno.h>
#include <string.h>
#include <valgrind/memmark.h>

#include "commands.h"
#include "linux/system.h"
#include "native/marker_socket.h"

int mm_send_marker(const char *label, const char *pid)
{
    uint64_t number;
    const char *end = mm_read_decimal(pid, &number);
    if (!end || *end || number > INT32_MAX) {
        mm_say("%s is not a process id", pid);
        return MM_USAGE_ERROR;
    }
    struct sockaddr_un address;
    socklen_t size = mm_marker_address(&address, (uint32_t)number);
    int helper = socket(AF_UNIX, SOCK_SEQPACKET, 0);
    if (helper < 0 || connect(helper, (const struct sockaddr *)&address, size)) {
        mm_say("process %s is not being recorded natively; under Valgrind, use: vgdb --pid=%s mark "
               "LABEL",
               pid, pid);
        return 1;
    }
    char answer = ESRCH;
    send(helper, label, mm_min(strlen(label), MEMMARK_MAX_LABEL + 1) + 1, MSG_NOSIGNAL);
    if (recv(helper, &answer, sizeof answer, 0) < 0)
        answer = EPERM;
    if (answer)
        mm_say("cannot mark process %s: %s", pid, strerror(answer));
    return answer != 0;
}
