/* Readings that allocate nothing, so that the native engine can take them inside the program. */
#ifndef MM_READINGS_H
#define MM_READINGS_H

#include "core/base.h"

enum { MM_CLOCK_UNIX, MM_CLOCK_WALL, MM_CLOCK_PROCESS_CPU };

/* 0 on failure. */
uint64_t mm_clock_ns(int clock);

/* Reads the start of a file, and puts a NUL after it. Returns its length or -errno. */
long mm_read_file(const char *path, char *buffer, size_t size);

/* From a /proc/PID/statm; 0 on failure. */
uint64_t mm_resident_pages(const char *statm);

/* How many of this process's pages in the range are resident. `pagemap` is its open
   /proc/PID/pagemap. */
uint64_t mm_pages_present(int pagemap, uint64_t first_page, uint64_t pages);

long mm_open_to_read(const char *path);

#endif
