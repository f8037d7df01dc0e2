#include "system.h"

#include <asm/stat.h>
#include <linux/errno.h>
#include <linux/fcntl.h>

#include "readings.h"
#include "syscall.h"

void mm_say(const char *format, ...)
{
    mm_text line = {0};
    va_list arguments;
    mm_put(&line, "memmark: ");
    va_start(arguments, format);
    mm_put_list(&line, format, arguments);
    va_end(arguments);
    mm_put(&line, "\n");
    mm_host_say(mm_text_string(&line));
    mm_text_free(&line);
}

const char *mm_error_text(long negative_errno)
{
    static const char *const texts[] = {[EPERM] = "Operation not permitted",
                                        [ENOENT] = "No such file or directory",
                                        [EIO] = "Input/output error",
                                        [EACCES] = "Permission denied",
                                        [ENOTDIR] = "Not a directory",
                                        [EISDIR] = "Is a directory",
                                        [EMFILE] = "Too many open files",
                                        [EFBIG] = "File too large",
                                        [ENOSPC] = "No space left on device",
                                        [EROFS] = "Read-only file system",
                                        [EPIPE] = "Broken pipe",
                                        [ENAMETOOLONG] = "File name too long",
                                        [EDQUOT] = "Disk quota exceeded"};
    static mm_text other;
    size_t error = (size_t)-negative_errno;
    if (error < MM_COUNT(texts) && texts[error])
        return texts[error];
    other.count = 0;
    mm_put(&other, "errno %lu", error);
    return mm_text_string(&other);
}

bool mm_read_thread_name(uint32_t pid, uint32_t os_id, const char *inherited,
                         char name[MM_THREAD_NAME_SIZE])
{
    static mm_text path;
    char line[MM_THREAD_NAME_SIZE + 1] = "";
    path.count = 0;
    mm_put(&path, "/proc/%u/task/%u/comm", pid, os_id);
    long length = mm_read_file(mm_text_string(&path), line, sizeof line);
    if (length <= 0)
        return false;
    line[length - 1] = 0;
    if (mm_equal(line, inherited))
        line[0] = 0;
    __builtin_memcpy(name, line, MM_THREAD_NAME_SIZE);
    return true;
}

bool mm_is_regular_file(int fd)
{
    enum { FILE_TYPE = 0170000, REGULAR_FILE = 0100000 };
    struct stat status = {0};
    MM_SYSCALL(__NR_fstat, fd, &status);
    return (status.st_mode & FILE_TYPE) == REGULAR_FILE;
}

long mm_write_all(int fd, const char *bytes, size_t size)
{
    while (size) {
        long written = MM_SYSCALL(__NR_write, fd, bytes, size);
        if (written == -EINTR)
            continue;
        if (written < 0)
            return written;
        bytes += written;
        size -= (size_t)written;
    }
    return 0;
}

long mm_write_file(const char *path, const char *bytes, size_t size)
{
    long fd =
        MM_SYSCALL(__NR_openat, AT_FDCWD, path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (fd < 0)
        return fd;
    long error = mm_write_all((int)fd, bytes, size);
    MM_SYSCALL(__NR_close, fd);
    return error;
}
