#include "profile_file.h"

#include <linux/errno.h>
#include <linux/fcntl.h>
#include <linux/resource.h>

#include "identity.h"
#include "syscall.h"
#include "system.h"

enum { PAUSE_MS = 10, PATIENCE_MS = 1000 };
enum { RUN_LINE = 5 };

static struct {
    const mm_process *process;
    const char *pattern, *run;
    mm_text name, path;
    enum { UNOPENED, OPEN, DONE } state;
    int fd;
    bool follows_another;
    bool is_regular;
    uint64_t size;
} file;

void mm_profile_close(void)
{
    if (file.state == OPEN)
        MM_SYSCALL(__NR_close, file.fd);
    file.state = DONE;
}

void mm_profile_prepare(const mm_process *process, const char *pattern, const char *run)
{
    mm_profile_close();
    file.process = process;
    file.pattern = pattern;
    file.run = run;
    file.state = UNOPENED;
}

static bool is_of_this_run(long fd)
{
    static char chunk[4096];
    mm_text expected = {0}, found = {0};
    mm_header_write_run(&expected, file.process);
    long size;
    for (unsigned line = 1; line <= RUN_LINE && found.count <= expected.count &&
                            (size = MM_SYSCALL(__NR_read, fd, chunk, sizeof chunk)) > 0;)
        for (long i = 0; i < size && line <= RUN_LINE; line += chunk[i++] == '\n')
            if (line == RUN_LINE)
                mm_text_add(&found, &chunk[i], 1);
    bool same = mm_equal(mm_text_string(&found), mm_text_string(&expected));
    mm_text_free(&expected);
    mm_text_free(&found);
    file.follows_another |= same;
    return same;
}

/* Some cluster file systems have no locks; there the run's word alone decides. */
static bool is_taken(long fd)
{
    /* The helper of a run that has just crashed may still be finishing. */
    static const uint64_t pause[] = {0, PAUSE_MS * MM_NS_PER_MS};
    for (unsigned waited_ms = 0;; waited_ms += PAUSE_MS) {
        bool is_locked = MM_SYSCALL(__NR_flock, fd, LOCK_EX | LOCK_NB) == -EWOULDBLOCK;
        MM_SYSCALL(__NR_lseek, fd, 0, 0);
        if (is_of_this_run(fd))
            return true;
        if (!is_locked || waited_ms >= PATIENCE_MS)
            return is_locked;
        MM_SYSCALL(__NR_nanosleep, pause);
    }
}

/* Returns the emptied file, -EEXIST when the name is taken, or another -errno. */
static long claim(const char *path)
{
    long fd =
        MM_SYSCALL(__NR_openat, AT_FDCWD, path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    file.is_regular = fd >= 0 && mm_is_regular_file((int)fd);
    file.size = 0;
    /* A device or a pipe has nothing to lose. */
    if (!file.is_regular)
        return fd;
    long error = is_taken(fd) ? -EEXIST : MM_SYSCALL(__NR_ftruncate, fd, 0);
    if (error) {
        MM_SYSCALL(__NR_close, fd);
        return error;
    }
    return fd;
}

bool mm_profile_open(void)
{
    file.state = DONE;
    file.name.count = 0;
    const char *fault = mm_profile_name(&file.name, file.pattern, file.run, file.process->pid);
    if (fault) {
        mm_say("bad output name %s: %s", file.pattern, fault);
        return false;
    }
    long fd = -EEXIST;
    for (uint32_t serial = 0, length = file.name.count; fd == -EEXIST; serial++) {
        file.name.count = length;
        if (serial)
            mm_put(&file.name, ".%u", serial);
        file.path.count = 0;
        mm_profile_path(&file.path, mm_text_string(&file.name), file.run);
        fd = claim(mm_text_string(&file.path));
    }
    if (fd < 0) {
        mm_say("cannot write the profile %s: %s", file.path.items, mm_error_text(fd));
        return false;
    }
    file.fd = mm_host_keep_descriptor((int)fd);
    file.state = OPEN;
    return true;
}

/* Going past RLIMIT_FSIZE, which the program may lower at any time, raises a fatal signal. */
static bool is_past_limit(void)
{
    struct rlimit64 limit = {UINT64_MAX, UINT64_MAX};
    MM_SYSCALL(__NR_prlimit64, 0, RLIMIT_FSIZE, NULL, &limit);
    return file.is_regular && file.size > limit.rlim_cur;
}

void mm_host_write(const char *bytes, size_t size)
{
    if (file.state == UNOPENED)
        mm_profile_open();
    if (file.state != OPEN)
        return;
    file.size += size;
    long error = is_past_limit() ? -EFBIG : mm_write_all(file.fd, bytes, size);
    if (error) {
        mm_say("cannot write any more of %s: %s. The program runs on, and what was written can be "
               "read.",
               file.path.items, mm_error_text(error));
        mm_profile_close();
    }
}

bool mm_profile_follows_another(void) { return file.follows_another; }
const char *mm_profile_shown_name(void) { return file.state == OPEN ? file.name.items : NULL; }
const char *mm_profile_full_path(void) { return file.state == OPEN ? file.path.items : NULL; }
