/* Offsets are kept as unsigned words, so that bad input wraps and does not overflow. */
#include "cfi.h"

#include "arch.h"

enum {
    CFA_NOP = 0x00,
    CFA_ADVANCE_1 = 0x02,
    CFA_ADVANCE_2,
    CFA_ADVANCE_4,
    CFA_OFFSET_EXTENDED,
    CFA_RESTORE_EXTENDED,
    CFA_UNDEFINED,
    CFA_SAME_VALUE,
    CFA_REGISTER,
    CFA_REMEMBER_STATE,
    CFA_RESTORE_STATE,
    CFA_DEF_CFA,
    CFA_DEF_CFA_REGISTER,
    CFA_DEF_CFA_OFFSET,
    CFA_DEF_CFA_EXPRESSION,
    CFA_EXPRESSION,
    CFA_OFFSET_EXTENDED_SF,
    CFA_DEF_CFA_SF,
    CFA_DEF_CFA_OFFSET_SF,
    CFA_NEGATE_RA_STATE = 0x2d,
    CFA_GNU_ARGS_SIZE,
    /* These three have an operand in the low six bits. */
    CFA_ADVANCE = 0x40,
    CFA_OFFSET = 0x80,
    CFA_RESTORE = 0xc0,

    OP_DEREF = 0x06,
    OP_BREG0 = 0x70,

    MAX_REMEMBERED = 8
};

typedef enum { UNCHANGED, UNDEFINED, FROM_CFA, AT_FP, ELSEWHERE } saving;

typedef struct {
    saving how;
    uint64_t offset;
} saved_register;

typedef struct {
    enum { CFA_IN_REGISTER, CFA_STORED_NEAR_FP, CFA_ELSEWHERE } cfa_how;
    uint64_t cfa_register, cfa_offset;
    saved_register fp, return_address, sp, other;
} row;

typedef struct {
    const mm_cfi *cfi;
    mm_addr location;
    row now, initial, remembered[MAX_REMEMBERED];
    unsigned remembered_count;
} machine;

static saved_register *register_in(const machine *state, row *in, uint64_t number)
{
    if (number == state->cfi->return_register)
        return &in->return_address;
    if (number == MM_DWARF_FP)
        return &in->fp;
    return number == MM_DWARF_SP ? &in->sp : &in->other;
}

/* Whether the expression is "fp + offset", followed by a load if `loads`. GCC describes a frame
   that it realigns with these two. */
static bool is_near_fp(mm_cursor *code, bool loads, uint64_t *offset)
{
    mm_cursor expression = mm_cursor_take(code, mm_cursor_leb(code, false));
    if (mm_cursor_unsigned(&expression, 1) != OP_BREG0 + MM_DWARF_FP)
        return false;
    *offset = mm_cursor_leb(&expression, true);
    return (!loads || mm_cursor_unsigned(&expression, 1) == OP_DEREF) && !expression.failed &&
           expression.at == expression.end;
}

static void describe_register(machine *state, mm_cursor *code, unsigned operation, uint64_t number)
{
    saved_register *saved = register_in(state, &state->now, number);
    uint64_t offset;
    switch (operation) {
    case CFA_OFFSET_EXTENDED:
    case CFA_OFFSET_EXTENDED_SF:
        offset = mm_cursor_leb(code, operation == CFA_OFFSET_EXTENDED_SF);
        *saved = (saved_register){FROM_CFA, offset * state->cfi->data_unit};
        break;
    case CFA_RESTORE_EXTENDED:
        *saved = *register_in(state, &state->initial, number);
        break;
    case CFA_REGISTER:
        saved->how = mm_cursor_leb(code, false) == number ? UNCHANGED : ELSEWHERE;
        break;
    case CFA_EXPRESSION:
        saved->how = is_near_fp(code, false, &offset) && !offset ? AT_FP : ELSEWHERE;
        break;
    default:
        saved->how = operation == CFA_UNDEFINED ? UNDEFINED : UNCHANGED;
    }
}

static void describe_cfa(machine *state, mm_cursor *code, unsigned operation)
{
    row *now = &state->now;
    if (operation == CFA_DEF_CFA_EXPRESSION) {
        now->cfa_how =
            is_near_fp(code, true, &now->cfa_offset) ? CFA_STORED_NEAR_FP : CFA_ELSEWHERE;
        return;
    }
    if (operation != CFA_DEF_CFA_OFFSET && operation != CFA_DEF_CFA_OFFSET_SF) {
        now->cfa_how = CFA_IN_REGISTER;
        now->cfa_register = mm_cursor_leb(code, false);
    }
    if (operation == CFA_DEF_CFA || operation == CFA_DEF_CFA_OFFSET)
        now->cfa_offset = mm_cursor_leb(code, false);
    else if (operation != CFA_DEF_CFA_REGISTER)
        now->cfa_offset = mm_cursor_leb(code, true) * state->cfi->data_unit;
}

static bool step(machine *state, mm_cursor *code)
{
    unsigned operation = (unsigned)mm_cursor_unsigned(code, 1), operand = operation & 0x3f;
    switch (operation < CFA_ADVANCE ? operation : operation - operand) {
    case CFA_ADVANCE:
        state->location += operand * state->cfi->code_unit;
        return true;
    case CFA_ADVANCE_1:
    case CFA_ADVANCE_2:
    case CFA_ADVANCE_4:
        state->location +=
            mm_cursor_unsigned(code, 1U << (operation - CFA_ADVANCE_1)) * state->cfi->code_unit;
        return true;
    case CFA_OFFSET:
        describe_register(state, code, CFA_OFFSET_EXTENDED, operand);
        return true;
    case CFA_RESTORE:
        describe_register(state, code, CFA_RESTORE_EXTENDED, operand);
        return true;
    case CFA_OFFSET_EXTENDED:
    case CFA_OFFSET_EXTENDED_SF:
    case CFA_RESTORE_EXTENDED:
    case CFA_UNDEFINED:
    case CFA_SAME_VALUE:
    case CFA_REGISTER:
    case CFA_EXPRESSION:
        describe_register(state, code, operation, mm_cursor_leb(code, false));
        return true;
    case CFA_DEF_CFA:
    case CFA_DEF_CFA_SF:
    case CFA_DEF_CFA_REGISTER:
    case CFA_DEF_CFA_OFFSET:
    case CFA_DEF_CFA_OFFSET_SF:
    case CFA_DEF_CFA_EXPRESSION:
        describe_cfa(state, code, operation);
        return true;
    case CFA_REMEMBER_STATE:
        if (state->remembered_count == MAX_REMEMBERED)
            return false;
        state->remembered[state->remembered_count++] = state->now;
        return true;
    case CFA_RESTORE_STATE:
        if (!state->remembered_count)
            return false;
        state->now = state->remembered[--state->remembered_count];
        return true;
    case CFA_GNU_ARGS_SIZE:
        mm_cursor_leb(code, false);
        return true;
    default:
        return operation == CFA_NOP || operation == CFA_NEGATE_RA_STATE;
    }
}

static bool run_until(machine *state, mm_cursor code, mm_addr pc)
{
    while (code.at < code.end && state->location <= pc)
        if (!step(state, &code) || code.failed)
            return false;
    return true;
}

static mm_rule rule_for(const row *in)
{
    if (in->return_address.how == UNDEFINED)
        return MM_RULE_OUTERMOST;
    mm_rule rule = {in->cfa_register == MM_DWARF_FP ? MM_RULE_FROM_FP : MM_RULE_FROM_SP, 0, 0};
    uint64_t offset = in->cfa_offset, fp_below_cfa = in->fp.how == FROM_CFA ? -in->fp.offset : 0;
    if (in->cfa_how == CFA_STORED_NEAR_FP && in->fp.how == AT_FP) {
        rule.kind = MM_RULE_REALIGNED;
        offset = -offset;
    } else if (in->cfa_how != CFA_IN_REGISTER || (in->fp.how != UNCHANGED && !fp_below_cfa) ||
               (in->cfa_register != MM_DWARF_FP && in->cfa_register != MM_DWARF_SP)) {
        return MM_RULE_UNKNOWN;
    }
    if (!mm_rule_fits((int64_t)offset, MM_RULE_OFFSET_BITS) ||
        !mm_rule_fits((int64_t)fp_below_cfa, MM_RULE_FP_BITS))
        return MM_RULE_UNKNOWN;
    rule.offset = (uint32_t)offset;
    rule.fp_below_cfa = (uint32_t)fp_below_cfa;
    bool returns_as_usual = in->return_address.how == FROM_CFA &&
                            -in->return_address.offset == mm_return_below_cfa(rule);
    return returns_as_usual && in->sp.how == UNCHANGED ? rule : MM_RULE_UNKNOWN;
}

mm_rule mm_cfi_rule(const mm_cfi *cfi, mm_addr pc)
{
    machine state = {.cfi = cfi, .location = cfi->start, .now.cfa_how = CFA_ELSEWHERE};
    if (!run_until(&state, cfi->common, pc))
        return MM_RULE_UNKNOWN;
    state.initial = state.now;
    return run_until(&state, cfi->own, pc) ? rule_for(&state.now) : MM_RULE_UNKNOWN;
}
