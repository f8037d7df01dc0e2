#include "hot_sites.h"

#include "definitions.h"
#include "output.h"

enum { FEW_SITES = 5000, MINOR_SHARE = 2000, MINOR_FRAMES = 3 };
enum { STACK, CONTEXT, ALLOCATED, ALLOCATIONS, SHORT_LIVED, SUM_WORDS };

static bool is_minor(const mm_site *site)
{
    const mm_traffic *whole = &mm_spaces.items[mm_context_at(site->context)->space]->traffic;
    return site->allocated <= whole->allocated / MINOR_SHARE &&
           site->allocations <= whole->allocations / MINOR_SHARE;
}

static void write_sum(const uint64_t *sum)
{
    const mm_context *context = mm_context_at((uint32_t)sum[CONTEXT]);
    uint32_t space = mm_define_space(&mm_out, mm_spaces.items[context->space]);
    uint32_t stack = mm_define_stack(&mm_out, (mm_stack *)sum[STACK]);
    uint32_t interval = mm_define_phase(&mm_out, context->interval);
    uint32_t region = mm_define_phase(&mm_out, context->region);
    mm_put(&mm_out, "#hot %u %u %u %u %lu %lu %lu\n", space, stack, interval, region,
           sum[ALLOCATED], sum[ALLOCATIONS], sum[SHORT_LIVED]);
    mm_out_send_if_full();
}

void mm_hot_sites_write(void)
{
    mm_map sums = MM_MAP_OF(SUM_WORDS);
    uint32_t active = 0;
    for (uint32_t id = MM_FIRST_SITE; id < mm_site_limit && active <= FEW_SITES; id++)
        active += mm_site_at(id)->allocations > 0;
    for (uint32_t id = MM_FIRST_SITE; id < mm_site_limit; id++) {
        const mm_site *site = mm_site_at(id);
        if (!site->allocations && !site->short_lived)
            continue;
        mm_stack *stack = active > FEW_SITES && is_minor(site)
                              ? mm_stack_shortened(site->stack, MINOR_FRAMES)
                              : site->stack;
        uint64_t *sum = mm_map_at(&sums, (uint64_t)stack->id << 32 | site->context);
        sum[STACK] = (uintptr_t)stack;
        sum[CONTEXT] = site->context;
        sum[ALLOCATED] += site->allocated;
        sum[ALLOCATIONS] += site->allocations;
        sum[SHORT_LIVED] += site->short_lived;
    }
    for (size_t index = 0; index < mm_map_slots(&sums); index++)
        if (*mm_map_slot(&sums, index))
            write_sum(mm_map_slot(&sums, index) + 1);
    mm_map_clear(&sums);
}
