#include "readings.h"

#include <linux/fcntl.h>

#include "syscall.h"

uint64_t mm_clock_ns(int clock)
{
    uint64_t time[2] = {0, 0};
    MM_SYSCALL(__NR_clock_gettime, clock, time);
    return time[0] * MM_NS_PER_S + time[1];
}

long mm_open_to_read(const char *path)
{
    return MM_SYSCALL(__NR_openat, AT_FDCWD, path, O_RDONLY | O_CLOEXEC);
}

long mm_read_file(const char *path, char *buffer, size_t size)
{
    long fd = mm_open_to_read(path), length = fd;
    if (fd >= 0) {
        length = MM_SYSCALL(__NR_read, fd, buffer, size - 1);
        MM_SYSCALL(__NR_close, fd);
    }
    buffer[length < 0 ? 0 : length] = 0;
    return length;
}

uint64_t mm_resident_pages(const char *statm)
{
    char text[64] = "";
    uint64_t pages = 0;
    mm_read_file(statm, text, sizeof text);
    const char *after_size = mm_read_decimal(text, &pages);
    return after_size && *after_size && mm_read_decimal(after_size + 1, &pages) ? pages : 0;
}

uint64_t mm_pages_present(int pagemap, uint64_t first_page, uint64_t pages)
{
    enum { PRESENT_BIT = 63 };
    uint64_t entries[512] = {0}, found = 0;
    while (pages) {
        long size = MM_SYSCALL(__NR_pread64, pagemap, entries,
                               mm_min(pages, MM_COUNT(entries)) * sizeof *entries,
                               first_page * sizeof *entries);
        if (size <= 0)
            break;
        size_t count = (size_t)size / sizeof *entries;
        for (size_t i = 0; i < count; i++)
            found += entries[i] >> PRESENT_BIT;
        first_page += count;
        pages -= count;
    }
    return found;
}
