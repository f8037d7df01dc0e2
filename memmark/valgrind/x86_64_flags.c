/* Looks ahead in the program's code. It knows a few common instructions, and any other may read the
   flags. Encodings are from the Intel manual, volume 2, appendix A. */
#include "flags.h"

#ifdef VGA_amd64

enum { MOST_STEPS = 16, LONGEST_INSTRUCTION = 15 };

typedef enum { MAY_READ, SETS_ALL, LEAVES_ALONE } effect;

/* The length of a ModRM byte with what follows it. */
static unsigned operand_size(const uint8_t *code)
{
    unsigned mode = code[0] >> 6, base = code[0] & 7;
    if (mode == 3)
        return 1;
    unsigned size = base == 4 ? 2 : 1;
    if (mode)
        return size + (mode == 1 ? 1 : 4);
    return size + ((base == 4 ? code[1] & 7 : base) == 5 ? 4 : 0);
}

static bool is_one_of(uint8_t opcode, const char *set)
{
    while (*set && (uint8_t)*set != opcode)
        set++;
    return *set != 0;
}

/* add, or, and, sub, xor and cmp, but not adc and sbb. */
static bool is_plain_arithmetic(unsigned operation) { return operation != 2 && operation != 3; }

static bool sets_all(const uint8_t *code)
{
    unsigned extension = code[1] >> 3 & 7;
    if (code[0] < 0x40)
        return (code[0] & 7) < 6 && is_plain_arithmetic(code[0] >> 3);
    if (is_one_of(code[0], "\x80\x81\x83"))
        return is_plain_arithmetic(extension);
    if (is_one_of(code[0], "\xf6\xf7"))
        return extension == 0;                     /* test */
    return is_one_of(code[0], "\x84\x85\xa8\xa9"); /* test */
}

static mm_addr jump_target(const uint8_t *code)
{
    int32_t distance;
    if (code[0] == 0xeb)
        return (mm_addr)code + 2 + (mm_addr)(int8_t)code[1];
    __builtin_memcpy(&distance, code + 1, sizeof distance);
    return (mm_addr)code + 5 + (mm_addr)distance;
}

/* When it leaves the flags alone, `*pc` moves to the instruction that runs next. */
static effect step(mm_addr *pc)
{
    const uint8_t *code = (const uint8_t *)*pc;
    bool has_prefix = is_one_of(*code, "\x66\xf2\xf3\x64");
    code += has_prefix;
    bool is_wide = (*code & 0xf8) == 0x48;
    code += (*code & 0xf0) == 0x40;
    if (sets_all(code))
        return SETS_ALL;

    if (code[0] == 0x0f &&
        is_one_of(code[1], "\xb6\xb7\xbe\xbf"                     /* movzx, movsx */
                           "\x1e\x1f"                             /* endbr64, nop */
                           "\x10\x11\x28\x29\x6e\x6f\x7e\x7f\xd6" /* vector moves */
                           "\x57\xef" /* xorps, pxor */))
        *pc = (mm_addr)code + 2 + operand_size(code + 2);
    else if (is_one_of(code[0], "\x63\x88\x89\x8a\x8b\x8d")) /* movsxd, mov, lea */
        *pc = (mm_addr)code + 1 + operand_size(code + 1);
    else if (!has_prefix && is_one_of(code[0], "\xc6\xc7") &&
             !(code[1] & 0x38)) /* mov of a constant */
        *pc = (mm_addr)code + 1 + operand_size(code + 1) + (code[0] == 0xc6 ? 1 : 4);
    else if (!has_prefix && (code[0] & 0xf8) == 0xb8) /* the same, to a register */
        *pc = (mm_addr)code + (is_wide ? 9 : 5);
    else if ((code[0] & 0xf0) == 0x50 ||
             is_one_of(code[0], "\x90\x98\x99")) /* push, pop, nop, cdq */
        *pc = (mm_addr)code + 1;
    else if (!has_prefix && is_one_of(code[0], "\xe8\xe9\xeb")) /* call, jmp */
        *pc = jump_target(code);
    else
        return MAY_READ;
    return LEAVES_ALONE;
}

bool mm_flags_are_dead_at(mm_addr pc, mm_addr start, mm_addr end)
{
    effect found = LEAVES_ALONE;
    for (unsigned steps = 0; found == LEAVES_ALONE && steps < MOST_STEPS; steps++)
        found = pc >= start && pc < end && end - pc > LONGEST_INSTRUCTION ? step(&pc) : MAY_READ;
    return found == SETS_ALL;
}

#endif
