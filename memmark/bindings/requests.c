/* SPDX-License-Identifier: MIT
   The header's macros as functions, for the Fortran and Python modules. */
#include <string.h>
#include <valgrind/memmark.h>

/* What every Fortran compiler's CFI_cdesc_t starts with. */
typedef struct {
    const char *text;
    size_t length;
} fortran_descriptor;

/* As Fortran compilers call an external subroutine: with an underscore, and the length last. */
void memmark_mark_(const char *label, size_t length);
void memmark_begin_(const char *name, size_t length);
void memmark_end_(const char *name, size_t length);
void memmark_mark_described(const fortran_descriptor *label);

void memmark_mark_text(const char *label);
void memmark_begin_range(const char *name, uintptr_t id);
void memmark_end_range(uintptr_t id);

#define CALLER ((uintptr_t)__builtin_return_address(0))

static void send_trimmed(enum memmark_request request, const char *text, size_t length,
                         uintptr_t caller)
{
    if (memmark_absent_())
        return;
    char label[MEMMARK_MAX_LABEL + 2]; /* one byte over, so that the recorder sees a cut */
    length = (uint32_t)length;         /* some compilers pass only 32 bits */
    while (length > 0 && text[length - 1] == ' ')
        length--;
    length = length < sizeof label ? length : sizeof label - 1;
    memcpy(label, text, length);
    label[length] = 0;
    memmark_send_from_(request, (uintptr_t)label, 0, 0, caller);
}

void memmark_mark_(const char *label, size_t length)
{
    send_trimmed(MEMMARK_REQUEST_MARK, label, length, CALLER);
}

void memmark_begin_(const char *name, size_t length)
{
    send_trimmed(MEMMARK_REQUEST_BEGIN, name, length, CALLER);
}

void memmark_end_(const char *name, size_t length)
{
    send_trimmed(MEMMARK_REQUEST_END, name, length, CALLER);
}

void memmark_mark_described(const fortran_descriptor *label)
{
    send_trimmed(MEMMARK_REQUEST_MARK, label->text, label->length, CALLER);
}

void memmark_mark_text(const char *label) { VALGRIND_MEMMARK(label); }

void memmark_begin_range(const char *name, uintptr_t id)
{
    MEMMARK_SEND_(MEMMARK_REQUEST_RANGE_BEGIN, (uintptr_t)name, id, 0);
}

void memmark_end_range(uintptr_t id) { MEMMARK_SEND_(MEMMARK_REQUEST_RANGE_END, id, 0, 0); }
