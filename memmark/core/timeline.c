#include "timeline.h"

#include "tree.h"

mm_timeline_state mm_timeline;
static uint32_t written_since_tree;

/* Keeps samples `spacing` apart, and the tree of every --detailed-freq'th that is kept. Returns how
   many were kept after the last tree. */
static uint32_t thin(uint64_t spacing)
{
    mm_snapshot *samples = mm_timeline.waiting.items;
    uint32_t count = mm_timeline.waiting.count, kept = 0, since_tree = written_since_tree;
    uint64_t last_time = mm_snapshots_written_until();
    for (uint32_t i = 0; i < count; i++) {
        bool tree_due = since_tree + 1 >= mm_run.options.detailed_freq;
        bool has_rare_tree = tree_due && since_tree && samples[i].tree.count;
        if (samples[i].at.time - last_time < spacing && !has_rare_tree &&
            samples[i].serial + 1 != mm_timeline.top_serial) {
            mm_snapshot_drop(&samples[i], i + 1 < count ? &samples[i + 1] : NULL);
            continue;
        }
        if (!tree_due)
            mm_text_free(&samples[i].tree);
        since_tree = samples[i].tree.count ? 0 : since_tree + 1;
        /* On a grid, so that samples which just miss the spacing do not halve the density. */
        last_time = mm_max(last_time + spacing,
                           samples[i].at.time - mm_min(samples[i].at.time, spacing / 2));
        last_time = mm_min(last_time, samples[i].at.time);
        samples[kept++] = samples[i];
    }
    mm_timeline.waiting.count = kept;
    return since_tree;
}

static uint64_t spacing_for(uint32_t samples) { return mm_run.now.time / samples; }

static bool is_tree_due(void)
{
    uint32_t since_tree = 0, at = mm_timeline.waiting.count;
    for (; at && !mm_timeline.waiting.items[at - 1].tree.count; at--)
        since_tree++;
    return since_tree + (at ? 0 : written_since_tree) + 1 >= mm_run.options.detailed_freq;
}

void mm_timeline_sample(void)
{
    uint32_t wanted = mm_run.options.max_snapshots;
    mm_snapshot sample = mm_snapshot_take();
    sample.serial = mm_timeline.taken++;
    if (is_tree_due())
        mm_tree_write(&sample.tree, MM_NOW);
    MM_PUSH(mm_timeline.waiting, sample);
    if (mm_timeline.waiting.count >= 3 * wanted)
        thin(spacing_for(2 * wanted));
    mm_timeline.next_time = mm_run.now.time + mm_max(spacing_for(wanted), 1);
}

void mm_timeline_sample_top(void)
{
    mm_timeline.top_serial = mm_timeline.taken + 1;
    mm_timeline_sample();
}

void mm_timeline_thin_for_file(bool run_is_over)
{
    /* While the run goes on, a spacing of 1/k of it gives k ln 2 samples each time it doubles. At
       the end, room is left for the first, the peak and the last. */
    uint32_t wanted = mm_run.options.max_snapshots;
    written_since_tree = thin(spacing_for(run_is_over ? wanted - 3 : wanted * 6 / 10) + 1);
}

void mm_timeline_restart(void)
{
    for (uint32_t i = 0; i < mm_timeline.waiting.count; i++)
        mm_snapshot_drop(&mm_timeline.waiting.items[i], NULL);
    mm_timeline = (mm_timeline_state){.waiting = mm_timeline.waiting};
    mm_timeline.waiting.count = written_since_tree = 0;
}
