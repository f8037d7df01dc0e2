/* Chasing is off, so every function starts a block, and there all registers are in memory. */
#include "instrument.h"

#include "calls.h"
#include "client_requests.h"
#include "core/run.h"
#include "flag_stores.h"
#include "limits_of_valgrind.h"
#include "marked_functions.h"
#include "objects.h"
#include "stack_tracking.h"

#define OFFSET_OF(member) ((Int)offsetof(mm_guest, member))

static IRExpr *value_of(IRSB *out, IRType type, IRExpr *expression)
{
    IRTemp temporary = newIRTemp(out->tyenv, type);
    addStmtToIRSB(out, IRStmt_WrTmp(temporary, expression));
    return IRExpr_RdTmp(temporary);
}

static IRExpr *guest_word(IRSB *out, Int offset)
{
    return value_of(out, Ity_I64, IRExpr_Get(offset, Ity_I64));
}

/* Calls `helper(guest, argument)` when `guard` is true, or always when that is NULL. */
static void call_helper(IRSB *out, const char *name, void *helper, IRExpr *argument, IRExpr *guard)
{
    IRDirty *call = mm_call_with_guest(name, helper, argument);
    if (guard)
        call->guard = guard;
    call->nFxState = 2;
    VG_(memset)(call->fxState, 0, sizeof call->fxState);
    call->fxState[0].fx = Ifx_Read;
    call->fxState[0].size = sizeof(mm_guest_registers);
    call->fxState[1].fx = Ifx_Modify;
    call->fxState[1].offset = OFFSET_OF(shadow);
    call->fxState[1].size = sizeof(mm_shadow);
    addStmtToIRSB(out, IRStmt_Dirty(call));
}

#define CALL(out, helper, argument, guard) \
    call_helper(out, #helper, (void *)(helper), argument, guard)

static void count_instructions(IRSB *out, unsigned *uncounted)
{
    if (*uncounted && mm_run.options.time_unit == MM_TIME_INSTRUCTIONS) {
        IRExpr *sum = IRExpr_Binop(Iop_Add64, guest_word(out, OFFSET_OF(shadow.instructions)),
                                   mkIRExpr_HWord(*uncounted));
        addStmtToIRSB(out, IRStmt_Put(OFFSET_OF(shadow.instructions), value_of(out, Ity_I64, sum)));
    }
    *uncounted = 0;
}

static void watch_entry(IRSB *out, mm_addr pc)
{
    const mm_signature *function = mm_allocator_at(pc);
    uint32_t region = mm_marked_function_at(pc);
    if (region)
        CALL(out, mm_on_marked_entry, mkIRExpr_HWord(region), NULL);
    if (!function || !mm_watches_allocator(&mm_run.options))
        return;
    if (function->kind == MM_CALL_FREE)
        CALL(out, mm_on_free_entry, mkIRExpr_HWord(pc), NULL);
    else
        CALL(out, mm_on_allocator_entry, mkIRExpr_HWord((HWord)function), NULL);
}

static void watch_return(IRSB *out)
{
    IRExpr *watched = guest_word(out, OFFSET_OF(shadow.watched_sp));
    IRExpr *sp = guest_word(out, OFFSET_OF(registers.MM_GUEST_SP));
    CALL(out, mm_on_return, out->next,
         value_of(out, Ity_I1, IRExpr_Binop(Iop_CmpLE64U, watched, sp)));
}

static void watch_stack_peak(IRSB *out, mm_addr pc)
{
    IRExpr *flag = IRExpr_Load(Iend_LE, Ity_I32, mkIRExpr_HWord((HWord)&mm_stack_peak_is_new));
    IRExpr *is_set =
        IRExpr_Binop(Iop_CmpNE32, value_of(out, Ity_I32, flag), IRExpr_Const(IRConst_U32(0)));
    CALL(out, mm_on_stack_peak, mkIRExpr_HWord(pc), value_of(out, Ity_I1, is_set));
}

/* Our own requests are carried out here, which spares them a trip through the scheduler. */
static void take_request(IRSB *out)
{
    CALL(out, mm_on_client_request, out->next, NULL);
    IRExpr *taken = IRExpr_Binop(Iop_CmpNE64, guest_word(out, OFFSET_OF(shadow.request_taken)),
                                 mkIRExpr_HWord(0));
    addStmtToIRSB(out, IRStmt_Exit(value_of(out, Ity_I1, taken), Ijk_Boring,
                                   deepCopyIRConst(out->next->Iex.Const.con), out->offsIP));
}

/* Exceptions and longjmp leave by an indirect jump, which only a region needs to notice at once. */
static bool may_leave_function(const IRSB *block)
{
    return block->jumpkind == Ijk_Ret ||
           (mm_run.options.mark_fns.count && block->jumpkind == Ijk_Boring &&
            block->next->tag != Iex_Const);
}

IRSB *mm_instrument(VgCallbackClosure *closure, IRSB *in, const VexGuestLayout *layout,
                    const VexGuestExtents *extents, const VexArchInfo *host, IRType guest_word_type,
                    IRType host_word_type)
{
    (void)closure, (void)host, (void)guest_word_type, (void)host_word_type;
    mm_drop_dead_flag_stores(in, extents->base[0]);
    IRSB *out = deepCopyIRSBExceptStmts(in);
    unsigned uncounted = 0;
    bool at_entry = true, sp_changed = true;
    for (Int i = 0; i < in->stmts_used; i++) {
        IRStmt *statement = in->stmts[i];
        if (statement->tag == Ist_NoOp)
            continue;
        if (statement->tag == Ist_Exit)
            count_instructions(out, &uncounted);
        addStmtToIRSB(out, statement);
        if (statement->tag == Ist_Put)
            sp_changed |= statement->Ist.Put.offset == layout->offset_SP;
        if (statement->tag != Ist_IMark)
            continue;
        uncounted++;
        if (at_entry)
            watch_entry(out, statement->Ist.IMark.addr);
        if (sp_changed && mm_run.options.stacks)
            watch_stack_peak(out, statement->Ist.IMark.addr);
        at_entry = sp_changed = false;
    }
    count_instructions(out, &uncounted);
    if (may_leave_function(in))
        watch_return(out);
    if (in->jumpkind == Ijk_ClientReq && in->next->tag == Iex_Const)
        take_request(out);
    if (in->jumpkind == Ijk_NoDecode)
        CALL(out, mm_on_unknown_instruction, out->next, NULL);
    return out;
}
