/* Readings that allocate nothing, so that the native engine can take them inside the program. */
#ifndef MM_READINGS_H
#define MM_READINGS_H

#include "core/base.h"

enum { MM_CLOCK_UNIX, MM_CLOCK_WALL, MM_CLOCK_PROCESS_CPU };

/* 0 on failure. */
uint64_t mm_clock_ns(int clock);

/* The CPU clock costs a microsecond, which would be most of a short region. A thread that read it
   only moments ago has been running since, so the wall clock tells the rest. */
typedef struct {
    uint64_t wall_ns, cpu_ns;
} mm_cpu_reading;

MM_INLINE uint64_t mm_process_cpu_ns(mm_cpu_reading *last, uint64_t wall_ns)
{
    enum { MOMENTS_NS = 20000 };
    if (wall_ns - last->wall_ns > MOMENTS_NS)
        *last = (mm_cpu_reading){wall_ns, mm_clock_ns(MM_CLOCK_PROCESS_CPU)};
    return last->cpu_ns + (wall_ns - last->wall_ns);
}

/* Reads the start of a file, and puts a NUL after it. Returns its length or -errno. */
long mm_read_file(const char *path, char *buffer, size_t size);

/* From a /proc/PID/statm; 0 on failure. */
uint64_t mm_resident_pages(const char *statm);

/* How many of this process's pages in the range are resident. `pagemap` is its open
   /proc/PID/pagemap. */
uint64_t mm_pages_present(int pagemap, uint64_t first_page, uint64_t pages);

/* Keeps a costly reading to 1/200 of the run. All zero has cost nothing yet. */
typedef struct {
    uint64_t cost_ns, last_ns;
} mm_ration;

MM_INLINE bool mm_ration_allows(const mm_ration *ration, uint64_t run_ns, uint64_t allowance_ns)
{
    return ration->cost_ns <= allowance_ns + run_ns / 200;
}

MM_INLINE void mm_ration_charge(mm_ration *ration, uint64_t began_ns, uint64_t ended_ns)
{
    ration->cost_ns += ended_ns - began_ns;
    ration->last_ns = ended_ns;
}

/* Resident memory is read this often, and at markers with this much time to spare. */
enum { MM_RESIDENT_EVERY_MS = 20, MM_RESIDENT_ALLOWANCE_MS = 30 };

long mm_open_to_read(const char *path);

#endif
