/* The fast unwinder. It walks the stack by cached rules, and remembers each walk as the list of
   stack words that it read. While those words are unchanged a new walk would find the same stack,
   so checking them is enough, and far quicker.

   An unwinder belongs to one thread at a time. The rules are shared, and need no lock. */
#ifndef MM_UNWINDER_H
#define MM_UNWINDER_H

#include "core/stacks.h"
#include "eh_frame.h"

/* The registers as they will be when the innermost call returns. */
typedef struct {
    mm_addr return_address, sp, fp;
} mm_registers;

enum { MM_MEMO_WAYS = 4, MM_MEMO_SET_BITS = 8, MM_MEMOS = MM_MEMO_WAYS << MM_MEMO_SET_BITS };

typedef struct {
    mm_addr return_address, sp;
} mm_memo_key;

/* A stack word's value, which is an address, above its distance in words from the one before. */
typedef uint64_t mm_memo_word;
enum { MM_DISTANCE_BITS = 16 };

typedef struct {
    mm_addr fp; /* 0 when the walk did not use the register */
    uint32_t count;
    bool fits; /* false when a frame is too large for its distance */
    mm_memo_word words[];
} mm_memo;

typedef struct {
    unsigned depth, generation, next_victim;
    /* Whether to follow frame pointers through code with no description, such as a JIT's. It needs
       a true `stack_end`. */
    bool guesses;
    size_t memo_size;
    mm_memo_key keys[MM_MEMOS];
    uint64_t memos[];
} mm_unwinder;

size_t mm_unwinder_size(unsigned depth);

/* `memory` is mm_unwinder_size(depth) bytes of zeros. */
mm_unwinder *mm_unwinder_init(void *memory, unsigned depth);

/* Each engine defines this. It gives a header of 0 when no object that has one holds `pc`. */
mm_eh_frame mm_host_eh_frame(mm_addr pc);

/* Call when code is unloaded. Every unwinder forgets its rules and its walks. */
void mm_unwind_forget(void);
extern unsigned mm_unwind_generation;

typedef enum { MM_WALK_WHOLE, MM_WALK_CUT, MM_WALK_STUCK } mm_walk_end;

typedef struct {
    mm_walk_end end; /* when stuck, the general unwinder is needed */
    unsigned count;
    int memo; /* under which it is remembered from now on, or -1 */
} mm_walk;

/* Fills `pcs` with up to `depth` addresses, each inside a call instruction. It reads nothing at or
   above `stack_end`. */
mm_walk mm_unwind(mm_unwinder *unwinder, mm_registers from, mm_addr stack_end, mm_addr *pcs);

/* Whether the frame at `pc` is known to have a caller: if a trace ends there, it is cut. */
bool mm_has_caller(mm_addr pc);

/* Like mm_unwind, but MM_EXTRA_FRAMES deeper, and it is not remembered. */
mm_walk mm_unwind_once(mm_unwinder *unwinder, mm_registers from, mm_addr stack_end, mm_addr *pcs);

MM_INLINE unsigned mm_memo_set(mm_registers from)
{
    return (unsigned)(mm_mix(from.return_address + (from.sp << 16)) >> (64 - MM_MEMO_SET_BITS)) *
           MM_MEMO_WAYS;
}

MM_INLINE mm_memo *mm_memo_at(mm_unwinder *unwinder, unsigned index)
{
    /* Way by way, so that a program with few stacks touches few pages. */
    size_t place = (index % MM_MEMO_WAYS << MM_MEMO_SET_BITS) + index / MM_MEMO_WAYS;
    return (mm_memo *)((char *)unwinder->memos + place * unwinder->memo_size);
}

/* The words are checked in the order of the walk, so none is read that a walk would not read. */
MM_INLINE bool mm_memo_holds(const mm_memo *memo, mm_registers from)
{
    if (memo->fp && memo->fp != from.fp)
        return false;
    const mm_memo_word *end = memo->words + memo->count;
    const mm_addr *where = (const mm_addr *)from.sp;
#pragma GCC unroll 4
    for (const mm_memo_word *word = memo->words; word < end; word++) {
        where += (int16_t)*word;
        if ((*where ^ *word >> MM_DISTANCE_BITS) << MM_DISTANCE_BITS)
            return false;
    }
    return true;
}

/* The memo of an earlier walk that found this very stack, or -1. */
MM_INLINE int mm_unwind_recall(mm_unwinder *unwinder, mm_registers from)
{
    if (MM_UNLIKELY(unwinder->generation !=
                    __atomic_load_n(&mm_unwind_generation, __ATOMIC_RELAXED)))
        return -1;
    unsigned set = mm_memo_set(from);
    for (unsigned index = set; index < set + MM_MEMO_WAYS; index++)
        if (unwinder->keys[index].return_address == from.return_address &&
            unwinder->keys[index].sp == from.sp && mm_memo_holds(mm_memo_at(unwinder, index), from))
            return (int)index;
    return -1;
}

#endif
