#include "snapshot.h"

#include "definitions.h"

static uint64_t written, written_until;
static MM_VECTOR(uint64_t) written_levels;

static mm_extent restart_extent(mm_space *space)
{
    mm_extent extent = space->extent;
    space->extent = (mm_extent){mm_space_total(space), mm_space_total(space)};
    return extent;
}

mm_snapshot mm_snapshot_take(void)
{
    mm_snapshot snapshot = {.at = mm_run.now,
                            .heap = mm_heap.live,
                            .extra = mm_heap.extra,
                            .stacks = mm_heap.stacks,
                            .extent = restart_extent(&mm_heap)};
    MM_RESERVE(snapshot.levels, mm_spaces.count - 1);
    for (uint32_t id = 1; id < mm_spaces.count; id++) {
        mm_space *space = mm_spaces.items[id];
        MM_PUSH(snapshot.levels, (mm_level){space->live, restart_extent(space)});
    }
    return snapshot;
}

static void release(mm_snapshot *snapshot)
{
    if (snapshot->levels.items)
        mm_host_free(snapshot->levels.items, snapshot->levels.capacity * sizeof(mm_level));
    mm_text_free(&snapshot->tree);
}

void mm_snapshot_drop(mm_snapshot *snapshot, mm_snapshot *next)
{
    mm_extent_widen(next ? &next->extent : &mm_heap.extent, snapshot->extent);
    for (uint32_t i = 0; i < snapshot->levels.count; i++)
        mm_extent_widen(next ? &next->levels.items[i].extent : &mm_spaces.items[i + 1]->extent,
                        snapshot->levels.items[i].extent);
    release(snapshot);
}

void mm_snapshot_write_massif(mm_text *out, const mm_snapshot *snapshot, uint64_t number,
                              mm_snapshot_kind kind, const char *label)
{
    bool root_only = kind != MM_SAMPLE && !snapshot->tree.count;
    const char *rule = root_only ? "" : "#-----------\n";
    const char *detail = root_only || snapshot->tree.count ? "detailed" : "empty";
    mm_text_add_string(out, rule);
    mm_put(out, "snapshot=%lu\n", number);
    mm_text_add_string(out, rule);
    mm_put(out, "time=%lu\nmem_heap_B=%lu\nmem_heap_extra_B=%lu\nmem_stacks_B=%lu\nheap_tree=%s\n",
           snapshot->at.time, snapshot->heap, snapshot->extra, snapshot->stacks,
           kind == MM_PEAK ? "peak" : detail);
    if (label)
        mm_put(out, "desc=%s\n", label);
    if (root_only)
        mm_put(out, "n0: %lu (heap)\n", snapshot->heap);
    mm_text_add(out, snapshot->tree.items, snapshot->tree.count);
}

void mm_snapshot_write(mm_text *out, mm_snapshot *snapshot, mm_snapshot_kind kind,
                       const char *label)
{
    static const char *const kind_names[] = {"sample", "marker", "peak", "end"};
    mm_snapshot_write_massif(out, snapshot, written++, kind, label);
    written_until = snapshot->at.time;
    mm_put(out, "#at %s %lu %lu %lu %lu %lu\n", kind_names[kind], snapshot->at.wall_ns,
           snapshot->at.cpu_ns, snapshot->at.resident_bytes, snapshot->extent.low,
           snapshot->extent.high);
    MM_RESERVE(written_levels, snapshot->levels.count);
    for (uint32_t i = 0; i < snapshot->levels.count; i++) {
        const mm_level *level = &snapshot->levels.items[i];
        if (level->extent.low == level->extent.high && level->live == written_levels.items[i])
            continue;
        written_levels.items[i] = level->live;
        uint32_t space = mm_define_space(out, mm_spaces.items[i + 1]);
        mm_put(out, "#level %u %lu %lu %lu\n", space, level->live, level->extent.low,
               level->extent.high);
    }
    release(snapshot);
}

uint64_t mm_snapshots_written_until(void) { return written_until; }

void mm_snapshots_restart(void)
{
    written = written_until = 0;
    for (uint32_t i = 0; i < written_levels.capacity; i++)
        written_levels.items[i] = 0;
}
