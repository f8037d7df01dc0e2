#include "clocks.h"

#include <time.h>
#include <unistd.h>

#include "core/run.h"
#include "core/summary.h"
#include "linux/readings.h"
#include "program.h"
#include "rings.h"

static clockid_t programs_cpu_clock;
static mm_ration counting;
static uint64_t own_pages, resident_read_ns;

void mm_clocks_start(void)
{
    clock_getcpuclockid((pid_t)mm_program.process.pid, &programs_cpu_clock);
    counting = (mm_ration){0};
}

mm_reading mm_clocks_read(void)
{
    mm_reading reading = {mm_clock_ns(MM_CLOCK_WALL), 0, 0};
    if (reading.wall_ns - resident_read_ns > MM_RESIDENT_EVERY_MS * MM_NS_PER_MS / 4) {
        resident_read_ns = reading.wall_ns;
        reading.cpu_ns = programs_cpu_clock ? mm_clock_ns(programs_cpu_clock) : 0;
        reading.resident_pages = mm_resident_pages(mm_proc_path("statm"));
    }
    return reading;
}

static uint64_t pages_in(int pagemap, mm_addr start, uint64_t size)
{
    uint64_t page_size = (uint64_t)getpagesize();
    return mm_pages_present(pagemap, start / page_size, size / page_size);
}

/* What the recorder keeps resident in the program: its libraries, rings and unwinders. */
static void count_own_pages(void)
{
    const mm_control *control = mm_program.control;
    uint64_t began_ns = mm_clock_ns(MM_CLOCK_WALL);
    if (!mm_ration_allows(&counting, mm_run.now.wall_ns, MM_NS_PER_MS))
        return;
    int pagemap = (int)mm_open_to_read(mm_proc_path("pagemap"));
    if (pagemap < 0)
        return;
    own_pages = control->own_pages + pages_in(pagemap, control->own_code_start,
                                              control->own_code_end - control->own_code_start);
    for (uint32_t index = 0; index < mm_readers.count; index++) {
        mm_ring_place place = mm_ring_place_of(index);
        const mm_ring *ring = mm_readers.items[index]->ring;
        own_pages += pages_in(pagemap, control->group_starts[place.group] + place.offset,
                              mm_ring_size(place.group));
        own_pages += pages_in(pagemap, ring->private_start, ring->private_size);
    }
    close(pagemap);
    mm_ration_charge(&counting, began_ns, mm_clock_ns(MM_CLOCK_WALL));
}

static void advance(uint64_t *clock, uint64_t reading, uint64_t start)
{
    if (reading > start)
        *clock = mm_max(*clock, reading - start);
}

void mm_clocks_apply(mm_reading reading)
{
    advance(&mm_run.now.wall_ns, reading.wall_ns, mm_program.control->started_wall_ns);
    advance(&mm_run.now.cpu_ns, reading.cpu_ns, mm_program.control->started_cpu_ns);
    if (mm_run.options.time_unit == MM_TIME_MS)
        mm_run.now.time = mm_run.now.wall_ns / MM_NS_PER_MS;
    if (reading.resident_pages) {
        count_own_pages();
        if (reading.resident_pages > own_pages)
            mm_summary_resident((reading.resident_pages - own_pages) * (uint64_t)getpagesize());
    }
}
