#include "clocks.h"

#include "core/journal.h"
#include "core/summary.h"
#include "linux/readings.h"
#include "resident.h"

enum {
    BLOCKS_A_TICK = 50000,
    RESUMES_A_TICK = 64, /* each may stand for a translation */

    /* Reading resident memory may take this share of the run, and this long besides. */
    RESIDENT_SHARE = 200,
    RESIDENT_ALLOWANCE_MS = 30,
    RESIDENT_EVERY_MS = 50
};

uint64_t mm_instructions;
static uint64_t started_wall_ns, started_cpu_ns, resident_read_ns, resident_cost_ns;

void mm_clocks_start(void)
{
    mm_instructions = resident_read_ns = resident_cost_ns = 0;
    started_wall_ns = mm_clock_ns(MM_CLOCK_WALL);
    started_cpu_ns = mm_clock_ns(MM_CLOCK_PROCESS_CPU);
}

void mm_clocks_read(void)
{
    mm_run.now.wall_ns = mm_clock_ns(MM_CLOCK_WALL) - started_wall_ns;
    mm_run.now.cpu_ns = mm_clock_ns(MM_CLOCK_PROCESS_CPU) - started_cpu_ns;
    if (mm_run.options.time_unit == MM_TIME_MS)
        mm_run.now.time = mm_run.now.wall_ns / MM_NS_PER_MS;
}

static void read_resident(uint64_t allowance_ns)
{
    if (resident_cost_ns > allowance_ns + mm_run.now.wall_ns / RESIDENT_SHARE)
        return;
    mm_summary_resident(mm_program_resident_bytes());
    resident_read_ns = mm_clock_ns(MM_CLOCK_WALL) - started_wall_ns;
    resident_cost_ns += resident_read_ns - mm_run.now.wall_ns;
}

void mm_clocks_read_all(void)
{
    mm_clocks_read();
    read_resident(RESIDENT_ALLOWANCE_MS * MM_NS_PER_MS);
}

void mm_clocks_tick(void)
{
    mm_clocks_read();
    if (mm_run.now.wall_ns - resident_read_ns > RESIDENT_EVERY_MS * MM_NS_PER_MS)
        read_resident(0);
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
