#include "journal.h"

#include "definitions.h"
#include "hot_sites.h"
#include "output.h"
#include "regions.h"
#include "site_changes.h"
#include "summary.h"
#include "timeline.h"
#include "tree.h"

enum {
    BUDGET_TREES = 1000,
    BUDGET_TREE_BYTES = 8 << 20,
    BUDGET_TREE_SITES = 3000000,
    QUICK_TREE_SITES = 5000,

    OVERDUE_MS = 500,
    OVERDUE_SHARE = 60, /* of the run so far, so that a long run's file does not grow with time */
    WRITES_BEFORE_WAITING = 20
};

static struct {
    bool is_open; /* until then, the header waits in mm_out */
    bool is_ended, owes_snapshot;
    uint64_t written_wall_ns, written_traffic;
    uint64_t trees, tree_bytes, tree_sites, peak_with_tree;
    unsigned writes_before_waiting;
} journal;

static uint64_t traffic_so_far(void)
{
    uint64_t sum = 0;
    for (uint32_t id = 0; id < mm_spaces.count; id++)
        sum += mm_spaces.items[id]->traffic.allocations + mm_spaces.items[id]->traffic.freed;
    return sum;
}

static bool has_something_to_say(void)
{
    for (uint32_t id = 0; id < mm_spaces.count; id++)
        if (mm_spaces.items[id]->traffic.allocations)
            return true;
    return journal.is_open || mm_regions_were_begun();
}

static bool is_within_budget(void)
{
    return journal.trees < BUDGET_TREES && journal.tree_bytes < BUDGET_TREE_BYTES &&
           journal.tree_sites < BUDGET_TREE_SITES + mm_heap.traffic.allocations / 2;
}

static void add_tree(mm_snapshot *snapshot, mm_moment moment)
{
    journal.tree_sites += mm_tree_write(&snapshot->tree, moment);
    journal.tree_bytes += snapshot->tree.count;
    journal.trees++;
}

static void set_growth_limit(mm_space *space)
{
    space->flush_above = space->peak.bytes + space->peak.bytes / MM_GROWTH_SHARE + MM_GROWTH_BYTES;
}

typedef enum { ON_GROWTH, IN_MID_RUN, AT_END } occasion;

/* Past the budget, a loop that leaks would put a peak before every marker, and double the file. */
static bool deserves_snapshot(const mm_peak *peak, occasion when)
{
    return when == AT_END || is_within_budget() ||
           peak->bytes - journal.peak_with_tree > journal.peak_with_tree / MM_GROWTH_SHARE;
}

static void write_peak_snapshot(const mm_peak *peak)
{
    mm_snapshot snapshot = {.at = peak->at,
                            .heap = peak->bytes,
                            .extra = peak->extra,
                            .stacks = peak->stacks,
                            .extent = peak->extent};
    journal.peak_with_tree = peak->bytes;
    add_tree(&snapshot, MM_AT_PEAK);
    mm_snapshot_write(&mm_out, &snapshot, MM_PEAK, NULL);
}

static void write_new_peak(mm_space *space, occasion when)
{
    const mm_peak *peak = &space->peak;
    bool is_heap = space == &mm_heap;
    set_growth_limit(space);
    if (peak->bytes == space->written_peak && !(is_heap && journal.owes_snapshot))
        return;
    space->written_peak = peak->bytes;
    if (is_heap) {
        /* A growing heap will soon pass this peak, so a costly tree waits for the next snapshot. */
        journal.owes_snapshot = when == ON_GROWTH && mm_heap_holder_count() > QUICK_TREE_SITES;
        if (!journal.owes_snapshot && deserves_snapshot(peak, when))
            write_peak_snapshot(peak);
    }
    uint32_t id = mm_define_space(&mm_out, space);
    uint32_t thread = mm_define_thread(&mm_out, peak->thread);
    uint32_t region = mm_define_phase(&mm_out, peak->region);
    mm_put(&mm_out, "#peak %u %lu %lu %lu %lu %u %u %u\n", id, peak->at.time, peak->at.wall_ns,
           peak->bytes, peak->blocks, peak->markers, thread, region);
    mm_site_changes_write(space, MM_AT_PEAK);
    mm_out_end_record();
}

static void write_sample(mm_snapshot *sample)
{
    mm_snapshot_write(&mm_out, sample, MM_SAMPLE, NULL);
    mm_out_end_record();
}

static void catch_up(occasion when)
{
    if (!journal.is_open)
        mm_sites_inherit();
    journal.is_open = true;
    mm_timeline_thin_for_file(when == AT_END);
    for (uint32_t i = 0; i < mm_timeline.waiting.count; i++) {
        mm_snapshot *sample = &mm_timeline.waiting.items[i];
        if (sample->serial >= mm_heap.peak.samples_before)
            write_new_peak(&mm_heap, when == AT_END ? AT_END : IN_MID_RUN);
        write_sample(sample);
    }
    mm_timeline.waiting.count = 0;
    for (uint32_t id = 0; id < mm_spaces.count; id++)
        write_new_peak(mm_spaces.items[id], when);
}

static void write_summary(void)
{
    mm_summary_write(&mm_out);
    journal.written_wall_ns = mm_run.now.wall_ns;
    journal.written_traffic = traffic_so_far();
}

static void send(void)
{
    journal.is_ended = false;
    mm_out_end_record();
    mm_out_send();
}

void mm_journal_start(const mm_process *process)
{
    journal = (__typeof__(journal)){.writes_before_waiting = WRITES_BEFORE_WAITING};
    for (uint32_t id = 0; id < mm_spaces.count; id++)
        set_growth_limit(mm_spaces.items[id]);
    mm_out.count = 0;
    mm_header_write(&mm_out, process);
    mm_put(&mm_out, "#.\n");
    mm_snapshot first = mm_snapshot_take();
    if (mm_run.options.detailed_freq == 1)
        add_tree(&first, MM_NOW);
    mm_snapshot_write(&mm_out, &first, MM_SAMPLE, NULL);
    mm_put(&mm_out, "#.\n");
    journal.is_open = process->origin != MM_ORIGIN_FORK;
    if (journal.is_open)
        mm_out_send();
}

static void bring_up_to_date(occasion when)
{
    catch_up(when);
    write_summary();
    send();
}

void mm_journal_growth(void) { bring_up_to_date(ON_GROWTH); }

void mm_journal_flush(void)
{
    mm_timeline_sample();
    mm_threads_read_names();
    bring_up_to_date(IN_MID_RUN);
}

static bool is_overdue(void)
{
    uint64_t wall_ns = mm_run.now.wall_ns;
    return wall_ns - journal.written_wall_ns >
           mm_max(OVERDUE_MS * MM_NS_PER_MS, wall_ns / OVERDUE_SHARE);
}

static void write_exact_snapshot(mm_snapshot_kind kind, const char *label, bool with_tree)
{
    mm_snapshot snapshot = mm_snapshot_take();
    if (with_tree)
        add_tree(&snapshot, MM_NOW);
    mm_snapshot_write(&mm_out, &snapshot, kind, label);
    for (uint32_t id = 0; id < mm_spaces.count; id++)
        mm_site_changes_write(mm_spaces.items[id], MM_NOW);
}

void mm_journal_marker(const char *label, const char *group, const mm_thread *thread,
                       mm_stack *stack)
{
    catch_up(IN_MID_RUN);
    mm_run.interval++;
    mm_interval_begin(group);
    bool within_budget = is_within_budget();
    write_exact_snapshot(MM_MARKER, label, within_budget);
    uint32_t phase = mm_define_phase(&mm_out, mm_current_interval);
    uint32_t thread_id = mm_define_thread(&mm_out, thread ? thread->id : 0);
    uint32_t stack_id = mm_define_stack(&mm_out, stack);
    mm_put(&mm_out, "#marker %u %u %u\n", phase, thread_id, stack_id);
    if (within_budget || is_overdue())
        write_summary();
    send();
}

void mm_journal_tick(void)
{
    if (is_overdue() && has_something_to_say()) {
        journal.writes_before_waiting += journal.writes_before_waiting < WRITES_BEFORE_WAITING;
        mm_journal_flush();
    } else if (mm_run.now.time >= mm_timeline.next_time) {
        mm_timeline_sample();
    }
}

bool mm_journal_has_news(void)
{
    return journal.is_open && journal.writes_before_waiting &&
           journal.written_traffic != traffic_so_far();
}

void mm_journal_before_waiting(void)
{
    if (mm_journal_has_news()) {
        journal.writes_before_waiting--;
        mm_journal_flush();
    }
}

bool mm_journal_is_ended(void)
{
    return journal.is_ended && journal.written_traffic == traffic_so_far();
}

bool mm_journal_end(const char *reason, bool is_exec)
{
    if (is_exec ? !journal.is_open && !mm_regions_were_begun() : !has_something_to_say())
        return false;
    mm_threads_read_names();
    catch_up(AT_END);
    write_exact_snapshot(MM_END, NULL, true);
    write_summary();
    mm_hot_sites_write();
    mm_put(&mm_out, "#end %s\n", reason);
    send();
    journal.is_ended = true;
    return true;
}
