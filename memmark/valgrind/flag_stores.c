#include "flag_stores.h"

#include "flags.h"
#include "guest.h"
#include "register_updates.h"

#ifdef VGA_amd64

enum {
    FIRST_FLAG_WORD = offsetof(mm_guest_registers, guest_CC_OP),
    FLAG_WORDS = 4 /* the operation, two operands, and the carry before it */
};

static bool is_flag_word(Int offset)
{
    return offset >= FIRST_FLAG_WORD && offset < FIRST_FLAG_WORD + FLAG_WORDS * 8;
}

static bool is_dead_at(IRJumpKind kind, const IRConst *target, const NSegment *code)
{
    return (kind == Ijk_Boring || kind == Ijk_Call) &&
           mm_flags_are_dead_at(target->Ico.U64, code->start, code->end);
}

static bool needs_flags(const IRStmt *statement, const NSegment *code)
{
    if (statement->tag == Ist_Exit)
        return !is_dead_at(statement->Ist.Exit.jk, statement->Ist.Exit.dst, code);
    if (statement->tag == Ist_WrTmp && statement->Ist.WrTmp.data->tag == Iex_Get)
        return is_flag_word(statement->Ist.WrTmp.data->Iex.Get.offset);
    return statement->tag == Ist_Dirty;
}

void mm_drop_dead_flag_stores(IRSB *block, mm_addr pc)
{
    /* Code that can be rewritten cannot be relied on, and the user may want every register exact.
     */
    const NSegment *code = VG_(am_find_nsegment)(pc);
    if (!code || code->kind != SkFileC || code->hasW || !code->hasR ||
        block->next->tag != Iex_Const || mm_wants_exact_registers() ||
        !is_dead_at(block->jumpkind, block->next->Iex.Const.con, code))
        return;
    for (Int i = block->stmts_used; i-- && !needs_flags(block->stmts[i], code);)
        if (block->stmts[i]->tag == Ist_Put && is_flag_word(block->stmts[i]->Ist.Put.offset))
            block->stmts[i] = IRStmt_NoOp();
}

#else

void mm_drop_dead_flag_stores(IRSB *block, mm_addr pc) { (void)block, (void)pc; }

#endif
