#include "clocks.h"

#include "core/journal.h"
#include "core/summary.h"
#include "linux/readings.h"
#include "linux/syscall.h"
#include "resident.h"

enum {
    BLOCKS_A_TICK = 50000,
    RESUMES_A_TICK = 64 /* each may stand for a translation */
};

uint64_t mm_instructions;
static uint64_t started_wall_ns, started_cpu_ns;
static mm_ration resident;
static mm_cpu_reading last_cpu;

void mm_clocks_start(void)
{
    mm_instructions = 0;
    last_cpu = (mm_cpu_reading){0};
    resident = (mm_ration){0};
    started_wall_ns = mm_clock_ns(MM_CLOCK_WALL);
    started_cpu_ns = mm_clock_ns(MM_CLOCK_PROCESS_CPU);
}

/* A tool has no vDSO, and a system call would be most of a short region. So for some microseconds
   after each true reading, the processor's counter tells the time. */
static uint64_t quick_wall_ns(void)
{
    enum { TRUSTED_NS = 20000, RATE_OVER_NS = 10000000 };
    static struct {
        uint64_t ticks, ns;
    } last, rate_from;
    static double ns_a_tick;
    uint64_t ticks = mm_ticks();
    double since_ns = (double)(ticks - last.ticks) * ns_a_tick;
    if (ns_a_tick > 0 && since_ns < TRUSTED_NS)
        return last.ns + (uint64_t)since_ns;
    last.ticks = ticks;
    last.ns = mm_clock_ns(MM_CLOCK_WALL);
    if (last.ns - rate_from.ns > RATE_OVER_NS) {
        bool is_usable = rate_from.ns && ticks > rate_from.ticks;
        ns_a_tick =
            is_usable ? (double)(last.ns - rate_from.ns) / (double)(ticks - rate_from.ticks) : 0;
        rate_from = last;
    }
    return last.ns;
}

void mm_clocks_read(void)
{
    uint64_t wall_ns = mm_max(quick_wall_ns(), started_wall_ns + mm_run.now.wall_ns);
    mm_run.now.wall_ns = wall_ns - started_wall_ns;
    mm_run.now.cpu_ns =
        mm_max(mm_run.now.cpu_ns, mm_process_cpu_ns(&last_cpu, wall_ns) - started_cpu_ns);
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
