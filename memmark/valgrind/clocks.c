#include "clocks.h"

#include "core/journal.h"
#include "core/summary.h"
#include "linux/readings.h"
#include "resident.h"

enum {
    BLOCKS_A_TICK = 50000,
    RESUMES_A_TICK = 64 /* each may stand for a translation */
};

uint64_t mm_instructions;
static uint64_t started_wall_ns, started_cpu_ns;
static mm_ration resident;

void mm_clocks_start(void)
{
    mm_instructions = 0;
    resident = (mm_ration){0};
    started_wall_ns = mm_clock_ns(MM_CLOCK_WALL);
    started_cpu_ns = mm_clock_ns(MM_CLOCK_PROCESS_CPU);
}

void mm_clocks_read(void)
{
    static mm_cpu_reading last;
    uint64_t wall_ns = mm_clock_ns(MM_CLOCK_WALL);
    mm_run.now.wall_ns = wall_ns - started_wall_ns;
    mm_run.now.cpu_ns =
        mm_max(mm_run.now.cpu_ns, mm_process_cpu_ns(&last, wall_ns) - started_cpu_ns);
    if (mm_run.options.time_unit == MM_TIME_MS)
        mm_run.now.time = mm_run.now.wall_ns / MM_NS_PER_MS;
}

static void read_resident(uint64_t allowance_ns)
{
    if (!mm_ration_allows(&resident, mm_run.now.wall_ns, allowance_ns))
        return;
    mm_summary_resident(mm_program_resident_bytes());
    mm_ration_charge(&resident, mm_run.now.wall_ns, mm_clock_ns(MM_CLOCK_WALL) - started_wall_ns);
}

void mm_clocks_read_all(void)
{
    mm_clocks_read();
    read_resident(MM_RESIDENT_ALLOWANCE_MS * MM_NS_PER_MS);
}

void mm_clocks_tick(void)
{
    mm_clocks_read();
    if (mm_run.now.wall_ns - resident.last_ns > MM_RESIDENT_EVERY_MS * MM_NS_PER_MS)
        read_resident(MM_RESIDENT_ALLOWANCE_MS * MM_NS_PER_MS / 2);
    mm_journal_tick();
}

void mm_clocks_resumed(uint64_t blocks_run)
{
    static uint64_t blocks_at_tick, resumes;
    if (blocks_run - blocks_at_tick >= BLOCKS_A_TICK || ++resumes == RESUMES_A_TICK) {
        blocks_at_tick = blocks_run;
        resumes = 0;
        mm_clocks_tick();
    }
}
