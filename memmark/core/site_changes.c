#include "site_changes.h"

#include "definitions.h"
#include "output.h"

enum { LINE_BYTES = 32 << 10 };

static mm_text line;

static void end_line(mm_space *space)
{
    if (!line.count)
        return;
    uint32_t id = mm_define_space(&mm_out, space);
    mm_put(&mm_out, "#live %u", id);
    mm_text_add(&mm_out, line.items, line.count);
    mm_put(&mm_out, "\n");
    line.count = 0;
}

static bool is_written(const mm_site *site, mm_holding holding)
{
    return site->written_bytes == holding.bytes && site->written_blocks == holding.blocks;
}

void mm_site_changes_write(mm_space *space, mm_moment moment)
{
    uint32_t still_changed = 0;
    for (uint32_t i = 0; i < space->changed.count; i++) {
        uint32_t id = space->changed.items[i];
        mm_site *site = mm_site_at(id);
        mm_holding holding = mm_site_holding(space, site, moment);
        if (!is_written(site, holding)) {
            site->written_bytes = holding.bytes;
            site->written_blocks = holding.blocks;
            mm_put(&line, " %u %lu %u", mm_define_site(&mm_out, site), holding.bytes,
                   holding.blocks);
            if (line.count >= LINE_BYTES)
                end_line(space);
            mm_out_send_if_full();
        }
        if (is_written(site, mm_site_holding(space, site, MM_NOW)))
            mm_site_written(space, id);
        else
            space->changed.items[still_changed++] = id;
    }
    space->changed.count = still_changed;
    end_line(space);
}
