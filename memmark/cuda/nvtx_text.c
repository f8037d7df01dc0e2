#include "cuda/nvtx_text.h"

#include <string.h>

#include "cuda/system.h"
#include "cuda/table.h"

const char *mm_nvtx_narrowed(const wchar_t *wide, mm_nvtx_label *label)
{
    static const unsigned char lead_bytes[] = {0x00, 0xc0, 0xe0, 0xf0};
    if (!wide)
        return NULL;
    char *end = label->bytes;
    for (; *wide && end - label->bytes <= MEMMARK_MAX_LABEL; wide++) {
        uint32_t code = (uint32_t)*wide > 0x10ffff ? 0xfffd : (uint32_t)*wide;
        int more = (code > 0x7f) + (code > 0x7ff) + (code > 0xffff);
        *end++ = (char)(lead_bytes[more] | code >> 6 * more);
        while (more-- > 0)
            *end++ = (char)(0x80 | (code >> 6 * more & 0x3f));
    }
    *end = 0;
    return label->bytes;
}

/* Its key is the text's hash, and its group counts the earlier texts with that hash. */
typedef struct {
    mm_cuda_entry entry;
    const char *text;
} interned;

const char *mm_nvtx_interned(const char *text)
{
    static mm_cuda_lock lock;
    static mm_cuda_table texts = {.entry_bytes = sizeof(interned)};
    if (!text)
        return NULL;
    size_t length = strnlen(text, MEMMARK_MAX_LABEL + 1);
    uint64_t hash = 0, rank = 0;
    for (size_t i = 0; i < length; i++)
        hash = hash * 1000003 + (unsigned char)text[i];

    mm_cuda_acquire(&lock);
    interned *found;
    while ((found = mm_cuda_table_find(&texts, rank, hash)) &&
           (!found->text || strncmp(found->text, text, MEMMARK_MAX_LABEL + 1) != 0))
        rank++;
    char *copy = found ? NULL : mm_cuda_keep(length + 1);
    if (copy && (found = mm_cuda_table_add(&texts, rank, hash)))
        found->text = memcpy(copy, text, length);
    mm_cuda_release(&lock);
    return found ? found->text : NULL;
}
