#include "unwinder.h"

#include "arch.h"

/* A cached rule is one word, so that threads can share the table without a lock: the rule, under
   the bits of the return address that did not choose the bucket. */
enum { BUCKET_BITS = 13, BUCKET_WAYS = 4, MAX_WORDS_A_FRAME = 3 };

static uint64_t rules[1 << BUCKET_BITS][BUCKET_WAYS] __attribute__((aligned(64)));
unsigned mm_unwind_generation;

static MM_NOINLINE uint32_t learn_rule(mm_addr return_address, uint64_t *bucket, uint64_t tag)
{
    mm_eh_frame eh_frame = mm_host_eh_frame(return_address - 1);
    uint32_t rule = mm_rule_packed(mm_eh_frame_rule(&eh_frame, return_address));
    /* An address in no object may be in one later. */
    if (!eh_frame.header)
        return rule;
    for (unsigned way = BUCKET_WAYS - 1; way; way--)
        __atomic_store_n(&bucket[way], __atomic_load_n(&bucket[way - 1], __ATOMIC_RELAXED),
                         __ATOMIC_RELAXED);
    __atomic_store_n(bucket, tag << MM_RULE_BITS | rule, __ATOMIC_RELAXED);
    return rule;
}

MM_INLINE mm_rule rule_at(mm_addr return_address)
{
    uint64_t *bucket = rules[return_address % (1 << BUCKET_BITS)];
    uint64_t tag = return_address >> BUCKET_BITS;
    for (unsigned way = 0; way < BUCKET_WAYS; way++) {
        uint64_t entry = __atomic_load_n(&bucket[way], __ATOMIC_RELAXED);
        if (MM_LIKELY(entry >> MM_RULE_BITS == tag))
            return mm_rule_unpacked((uint32_t)entry % (1 << MM_RULE_BITS));
    }
    return mm_rule_unpacked(learn_rule(return_address, bucket, tag));
}

bool mm_has_caller(mm_addr pc)
{
    return (pc + 1) >> BUCKET_BITS && rule_at(pc + 1).kind != MM_RULE_NO_CALLER;
}

void mm_unwind_forget(void)
{
    for (size_t bucket = 0; bucket < MM_COUNT(rules); bucket++)
        for (unsigned way = 0; way < BUCKET_WAYS; way++)
            if (__atomic_load_n(&rules[bucket][way], __ATOMIC_RELAXED))
                __atomic_store_n(&rules[bucket][way], 0, __ATOMIC_RELAXED);
    __atomic_add_fetch(&mm_unwind_generation, 1, __ATOMIC_RELAXED);
}

static size_t memo_size(unsigned depth)
{
    return sizeof(mm_memo) + (size_t)depth * MAX_WORDS_A_FRAME * sizeof(mm_memo_word);
}

size_t mm_unwinder_size(unsigned depth)
{
    return sizeof(mm_unwinder) + MM_MEMOS * memo_size(depth) + memo_size(depth + MM_EXTRA_FRAMES);
}

mm_unwinder *mm_unwinder_init(void *memory, unsigned depth)
{
    mm_unwinder *unwinder = memory;
    unwinder->depth = depth;
    unwinder->memo_size = memo_size(depth);
    return unwinder;
}

static unsigned choose_memo(mm_unwinder *unwinder, mm_registers from)
{
    unsigned generation = __atomic_load_n(&mm_unwind_generation, __ATOMIC_RELAXED);
    if (MM_UNLIKELY(unwinder->generation != generation)) {
        unwinder->generation = generation;
        __builtin_memset(unwinder->keys, 0, sizeof unwinder->keys);
    }
    unsigned set = mm_memo_set(from);
    for (unsigned index = set; index < set + MM_MEMO_WAYS; index++)
        if (!unwinder->keys[index].sp)
            return index;
    return set + unwinder->next_victim++ % MM_MEMO_WAYS;
}

typedef struct {
    mm_memo_word *next;
    mm_addr last;
    bool fits;
} memo_writer;

MM_INLINE mm_addr read_word(memo_writer *writer, mm_addr where)
{
    mm_addr value = *(const mm_addr *)where;
    int64_t distance = (int64_t)(where - writer->last) >> 3;
    writer->fits &= distance == (int16_t)distance;
    writer->last = where;
    *writer->next++ = value << MM_DISTANCE_BITS | (uint16_t)distance;
    return value;
}

static mm_walk walk(mm_memo *memo, unsigned depth, bool guesses, mm_registers from,
                    mm_addr stack_end, mm_addr *pcs)
{
    unsigned count = 0;
    memo_writer writer = {memo->words, from.sp, from.sp % sizeof(mm_addr) == 0};
    mm_addr return_address = from.return_address, sp = from.sp, fp = from.fp;
    /* A saved fp is read only when a frame needs it: in most code it is just another variable. */
    mm_addr fp_saved_at = 0;
    mm_walk_end end = MM_WALK_STUCK;
    memo->fp = 0;

    while (MM_LIKELY(return_address >> BUCKET_BITS)) {
        if (MM_UNLIKELY(count == depth)) {
            end = MM_WALK_CUT;
            break;
        }
        pcs[count++] = return_address - 1;
        mm_rule rule = rule_at(return_address);
        mm_addr cfa = sp + rule.offset;
        if (rule.kind != MM_RULE_FROM_SP) {
            if (rule.kind == MM_RULE_NO_CALLER && rule.offset == MM_UNDESCRIBED && guesses) {
                rule = MM_RULE_BY_CONVENTION;
                end = MM_WALK_CUT; /* should the guess lead nowhere, nothing can do better */
            }
            if (rule.kind == MM_RULE_NO_CALLER) {
                end = rule.offset ? MM_WALK_STUCK : MM_WALK_WHOLE;
                break;
            }
            if (fp_saved_at)
                fp = read_word(&writer, fp_saved_at);
            else
                memo->fp = fp;
            if (fp < sp || fp >= stack_end || fp % sizeof fp)
                break;
            cfa = fp + rule.offset;
            if (MM_UNLIKELY(rule.kind == MM_RULE_REALIGNED)) {
                cfa = read_word(&writer, fp - rule.offset);
                fp_saved_at = fp;
            }
        }
        if (MM_UNLIKELY(cfa <= sp || cfa > stack_end))
            break;
        fp_saved_at = rule.fp_below_cfa ? cfa - rule.fp_below_cfa : fp_saved_at;
        sp = cfa;
        return_address =
            mm_plain_return_address(read_word(&writer, cfa - mm_return_below_cfa(rule)));
        if (MM_UNLIKELY(!return_address))
            end = MM_WALK_WHOLE;
    }

    memo->count = (uint32_t)(writer.next - memo->words);
    memo->fits = writer.fits;
    return (mm_walk){end, count, -1};
}

mm_walk mm_unwind(mm_unwinder *unwinder, mm_registers from, mm_addr stack_end, mm_addr *pcs)
{
    unsigned index = choose_memo(unwinder, from);
    mm_walk found =
        walk(mm_memo_at(unwinder, index), unwinder->depth, unwinder->guesses, from, stack_end, pcs);
    if (found.end != MM_WALK_STUCK && mm_memo_at(unwinder, index)->fits)
        found.memo = (int)index;
    unwinder->keys[index] = (mm_memo_key){from.return_address, found.memo < 0 ? 0 : from.sp};
    return found;
}

mm_walk mm_unwind_once(mm_unwinder *unwinder, mm_registers from, mm_addr stack_end, mm_addr *pcs)
{
    mm_memo *spare = (mm_memo *)((char *)unwinder->memos + MM_MEMOS * unwinder->memo_size);
    return walk(spare, unwinder->depth + MM_EXTRA_FRAMES, unwinder->guesses, from, stack_end, pcs);
}
