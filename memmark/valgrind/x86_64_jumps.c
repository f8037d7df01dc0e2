/* Every return and indirect jump goes to one routine, which looks its target up in Valgrind's cache
   of translations and jumps there. The processor predicts that one jump poorly. So each block gets
   its own copy of the routine's first probe, and goes to the routine only when that misses.

   This knows the cache's layout. It does nothing unless the routine is, byte for byte, the one that
   it was written against. */
#include "core/base.h"
#include "tool_api.h"

#if defined(VGA_amd64) && defined(HAVE_EMIT_AMD64INSTR)

enum { ANY = -1, TABLE_AT = 38, TAIL_SIZE = 10, STORE_SIZE = 7 };

// clang-format off
static const int16_t known_routine[] = {
    0x48, 0x8b, 0x85, ANY, ANY, ANY, ANY,               /* mov  RIP(%rbp), %rax */
    0x83, 0x04, 0x25, ANY, ANY, ANY, ANY, 0x01,         /* addl $1, a statistic */
    0x49, 0x89, 0xc1,                                   /* mov  %rax, %r9 */
    0x49, 0xc1, 0xe9, 0x0d,                             /* shr  $13, %r9 */
    0x49, 0x31, 0xc1,                                   /* xor  %rax, %r9 */
    0x49, 0x81, 0xe1, 0xff, 0x1f, 0x00, 0x00,           /* and  $0x1fff, %r9 */
    0x49, 0xc1, 0xe1, 0x06,                             /* shl  $6, %r9 */
    0x49, 0xba, ANY, ANY, ANY, ANY, 0, 0, 0, 0,         /* mov  $table, %r10 */
    0x4f, 0x8d, 0x0c, 0x0a,                             /* lea  (%r10,%r9), %r9 */
    0x49, 0x39, 0x01,                                   /* cmp  %rax, (%r9) */
    0x75, 0x06,                                         /* jne  the next way */
    0x41, 0xff, 0x61, 0x08};                            /* jmp  *8(%r9) */

/* No register but %rbp is live between blocks. */
typedef struct __attribute__((packed)) {
    uint8_t load[3], hash[18], compare[3];
    int32_t guest_entry;
    uint8_t jump[4];
    int32_t host_entry;
} probe;

static const probe first_probe = {
    .load    = {0x48, 0x89, 0xc0},                      /* mov  the target's register, %rax */
    .hash    = {0x48, 0x89, 0xc1,                       /* mov  %rax, %rcx */
                0xc1, 0xe9, 0x0d,                       /* shr  $13, %ecx */
                0x48, 0x31, 0xc1,                       /* xor  %rax, %rcx */
                0x81, 0xe1, 0xff, 0x1f, 0x00, 0x00,     /* and  $0x1fff, %ecx */
                0xc1, 0xe1, 0x06},                      /* shl  $6, %ecx */
    .compare = {0x48, 0x39, 0x81},                      /* cmp  %rax, guest_entry(%rcx) */
    .jump    = {0x75, 0x06,                             /* jne  past the next */
                0xff, 0xa1}};                           /* jmp  *host_entry(%rcx) */
// clang-format on

/* The cache's address, or 0 when the routine is not the known one. */
static int32_t table_of(const uint8_t *routine)
{
    int32_t table;
    for (size_t i = 0; i < MM_COUNT(known_routine); i++)
        if (known_routine[i] != ANY && known_routine[i] != routine[i])
            return 0;
    __builtin_memcpy(&table, routine + TABLE_AT, sizeof table);
    return table > 0 ? table : 0;
}

/* mov %reg, RIP(%rbp); mov $routine, %r11; jmp *%r11 */
static bool is_indirect_exit(const uint8_t *code, Int size, const uint8_t *routine)
{
    uint32_t address = (uint32_t)(uintptr_t)routine;
    return size == STORE_SIZE + TAIL_SIZE && (code[0] & 0xfb) == 0x48 && code[1] == 0x89 &&
           (code[2] & 0xc7) == 0x85 && mm_same_bytes(code + STORE_SIZE, "\x49\xc7\xc3", 3) &&
           mm_same_bytes(code + STORE_SIZE + 3, &address, sizeof address) &&
           mm_same_bytes(code + STORE_SIZE + 7, "\x41\xff\xe3", 3);
}

/* The unnamed words are passed on, and their types differ between releases. */
typedef Int emitter(UWord a, uint8_t *code, Int room, UWord b, UWord c, UWord d, UWord e, UWord f,
                    const uint8_t *routine, UWord g);
emitter mm_emit __asm__("__wrap_emit_AMD64Instr"), mm_vex_emit __asm__("__real_emit_AMD64Instr");

Int mm_emit(UWord a, uint8_t *code, Int room, UWord b, UWord c, UWord d, UWord e, UWord f,
            const uint8_t *routine, UWord g)
{
    Int size = mm_vex_emit(a, code, room, b, c, d, e, f, routine, g);
    if (!is_indirect_exit(code, size, routine) || room < size + (Int)sizeof(probe))
        return size;
    probe added = first_probe;
    if (!(added.guest_entry = table_of(routine)))
        return size;
    added.host_entry = added.guest_entry + 8;
    added.load[0] = code[0];
    added.load[2] |= code[2] & 0x38;
    __builtin_memcpy(code + STORE_SIZE + sizeof added, code + STORE_SIZE, TAIL_SIZE);
    __builtin_memcpy(code + STORE_SIZE, &added, sizeof added);
    return size + (Int)sizeof added;
}

#endif
