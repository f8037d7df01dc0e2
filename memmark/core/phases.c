#include "phases.h"

#include "intern.h"
#include "run.h"

typedef struct {
    uint32_t kind, parent, name;
} phase_key;

typedef struct {
    mm_traffic traffic;
    uint64_t peak, grew;
    int64_t net_when_opened;
} space_use;

typedef struct {
    phase_key key;
    uint32_t times_open;
    uint64_t calls, wall_ns, cpu_ns;
    uint64_t opened_wall_ns, opened_cpu_ns;
    MM_VECTOR(space_use) by_space;
    uint16_t defined_in;
    bool unwritten;
} phase;

uint32_t mm_current_interval, mm_current_region;
static mm_interner keys;
static MM_VECTOR(phase *) phases;
static mm_ids open_ids, unwritten_ids;

static phase *phase_at(uint32_t id) { return phases.items[id - 1]; }

uint32_t mm_phase_id(mm_phase_kind kind, uint32_t parent, uint32_t name)
{
    phase_key key = {kind, parent, name};
    uint32_t id = mm_intern(&keys, &key, sizeof key);
    if (id > phases.count) {
        MM_PUSH(phases, mm_permanent(sizeof(phase)));
        phase_at(id)->key = key;
    }
    return id;
}

const char *mm_phase_name(uint32_t id) { return mm_string(phase_at(id)->key.name); }

uint32_t mm_phase_on_path(uint32_t id, uint32_t name)
{
    while (id && phase_at(id)->key.name != name)
        id = phase_at(id)->key.parent;
    return id;
}

static space_use *uses_of(uint32_t id)
{
    phase *changing = phase_at(id);
    if (!changing->unwritten) {
        changing->unwritten = true;
        MM_PUSH(unwritten_ids, id);
    }
    MM_RESERVE(changing->by_space, mm_spaces.count);
    changing->by_space.count = mm_spaces.count;
    return changing->by_space.items;
}

static int64_t net_of(const space_use *use)
{
    return (int64_t)(use->traffic.allocated - use->traffic.freed);
}

static void charge(uint32_t id, const mm_space *space)
{
    mm_traffic *traffic = &uses_of(id)[space->id].traffic;
    traffic->allocated += space->traffic.allocated - space->settled.allocated;
    traffic->allocations += space->traffic.allocations - space->settled.allocations;
    traffic->freed += space->traffic.freed - space->settled.freed;
}

void mm_phases_settle(void)
{
    for (uint32_t i = 0; i < mm_spaces.count; i++) {
        mm_space *space = mm_spaces.items[i];
        if (space->traffic.allocations == space->settled.allocations &&
            space->traffic.freed == space->settled.freed)
            continue;
        charge(mm_current_interval, space);
        for (uint32_t id = mm_current_region; id; id = phase_at(id)->key.parent)
            charge(id, space);
        space->settled = space->traffic;
    }
}

/* Before the set of open phases changes, each learns the highs since it last changed. */
static void pass_boundary(void)
{
    mm_phases_settle();
    for (uint32_t open = 0; open < open_ids.count; open++) {
        space_use *uses = uses_of(open_ids.items[open]);
        for (uint32_t i = 0; i < mm_spaces.count; i++)
            uses[i].peak = mm_max(uses[i].peak, mm_spaces.items[i]->phase_high);
    }
    for (uint32_t i = 0; i < mm_spaces.count; i++)
        mm_spaces.items[i]->phase_high = mm_spaces.items[i]->live;
}

static void start_clocks(phase *running)
{
    running->opened_wall_ns = mm_run.now.wall_ns;
    running->opened_cpu_ns = mm_run.now.cpu_ns;
}

static void add_elapsed(phase *running)
{
    running->wall_ns += mm_run.now.wall_ns - running->opened_wall_ns;
    running->cpu_ns += mm_run.now.cpu_ns - running->opened_cpu_ns;
    start_clocks(running);
}

void mm_phase_open(uint32_t id)
{
    if (phase_at(id)->times_open++)
        return;
    pass_boundary();
    MM_PUSH(open_ids, id);
    start_clocks(phase_at(id));
    space_use *uses = uses_of(id);
    for (uint32_t i = 0; i < mm_spaces.count; i++)
        uses[i].net_when_opened = net_of(&uses[i]);
}

void mm_phase_close(uint32_t id)
{
    if (--phase_at(id)->times_open)
        return;
    pass_boundary();
    uint32_t open = open_ids.count - 1;
    while (open_ids.items[open] != id)
        open--;
    open_ids.items[open] = open_ids.items[--open_ids.count];
    add_elapsed(phase_at(id));
    space_use *uses = uses_of(id);
    for (uint32_t i = 0; i < mm_spaces.count; i++)
        uses[i].grew += net_of(&uses[i]) > uses[i].net_when_opened;
}

void mm_phase_count_call(uint32_t id) { phase_at(id)->calls++; }
uint64_t mm_phase_calls(uint32_t id) { return phase_at(id)->calls; }

void mm_interval_begin(const char *name)
{
    if (mm_current_interval)
        mm_phase_close(mm_current_interval);
    mm_current_interval = mm_phase_id(MM_INTERVAL, 0, mm_string_id(name));
    mm_phase_count_call(mm_current_interval);
    mm_phase_open(mm_current_interval);
    mm_run.phase_generation++;
}

uint32_t mm_define_phase(mm_text *out, uint32_t id)
{
    while (id && phase_at(id)->defined_in != mm_run.file) {
        uint32_t outermost = id;
        for (uint32_t at = id; at && phase_at(at)->defined_in != mm_run.file;
             at = phase_at(at)->key.parent)
            outermost = at;
        phase *defined = phase_at(outermost);
        defined->defined_in = mm_run.file;
        mm_put(out, "#phase %u %s %u %s\n", outermost,
               defined->key.kind == MM_INTERVAL ? "interval" : "region", defined->key.parent,
               mm_string(defined->key.name));
    }
    return id;
}

void mm_phases_write(mm_text *out)
{
    pass_boundary();
    for (uint32_t i = 0; i < unwritten_ids.count; i++) {
        uint32_t id = mm_define_phase(out, unwritten_ids.items[i]);
        phase *changed = phase_at(id);
        changed->unwritten = false;
        if (changed->times_open)
            add_elapsed(changed);
        mm_put(out, "#time %u %lu %lu %lu\n", id, changed->calls, changed->wall_ns,
               changed->cpu_ns);
        for (uint32_t space = 0; space < changed->by_space.count; space++) {
            const space_use *use = &changed->by_space.items[space];
            if (use->peak || use->traffic.allocations)
                mm_put(out, "#use %u %u %lu %lu %lu %lu %lu\n", id, space, use->traffic.allocated,
                       use->traffic.allocations, use->traffic.freed, use->peak,
                       use->grew + (changed->times_open && net_of(use) > use->net_when_opened));
        }
    }
    unwritten_ids.count = 0;
}

void mm_phases_restart(void)
{
    for (uint32_t id = 1; id <= phases.count; id++) {
        phase *old = phase_at(id);
        for (uint32_t space = 0; space < old->by_space.count; space++)
            old->by_space.items[space] = (space_use){0};
        *old = (phase){.key = old->key, .by_space = old->by_space};
    }
    open_ids.count = unwritten_ids.count = 0;
    mm_current_interval = mm_current_region = 0;
}
