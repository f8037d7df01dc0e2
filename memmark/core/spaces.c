#include "spaces.h"

#include "intern.h"
#include "run.h"

mm_space_list mm_spaces;
mm_space mm_heap;
static mm_interner names;

static void add_space(mm_space *space, const char *name)
{
    mm_intern(&names, name, mm_length(name));
    space->id = mm_spaces.count;
    space->name = mm_string_id(name);
    space->registered.value_words = space->registered_at_zero.value_words = 2;
    space->flush_above = MM_GROWTH_BYTES;
    MM_PUSH(mm_spaces, space);
}

void mm_spaces_init(void) { add_space(&mm_heap, "heap"); }

mm_space *mm_space_if_named(const char *name)
{
    uint32_t number = mm_intern_find(&names, name, mm_length(name));
    return number ? mm_spaces.items[number - 1] : NULL;
}

mm_space *mm_space_named(const char *name)
{
    mm_space *space = mm_space_if_named(name);
    if (!space) {
        space = mm_permanent(sizeof *space);
        add_space(space, name);
    }
    return space;
}

void mm_spaces_restart(void)
{
    for (uint32_t id = 0; id < mm_spaces.count; id++) {
        mm_space *space = mm_spaces.items[id];
        space->traffic = space->settled = (mm_traffic){0};
        space->extent = (mm_extent){mm_space_total(space), mm_space_total(space)};
        space->phase_high = space->live;
        space->written_peak = 0;
        space->peak = (mm_peak){.serial = space->peak.serial + 1,
                                .bytes = space->live,
                                .blocks = space->blocks,
                                .extra = space->extra,
                                .stacks = space->stacks,
                                .extent = space->extent};
    }
}
