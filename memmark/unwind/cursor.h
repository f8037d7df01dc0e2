/* Reads DWARF's encodings without leaving a range. After a failure, every read gives 0. */
#ifndef MM_CURSOR_H
#define MM_CURSOR_H

#include "core/base.h"

typedef struct {
    mm_addr at, end;
    bool failed;
} mm_cursor;

MM_INLINE bool mm_cursor_skip(mm_cursor *cursor, uint64_t size)
{
    cursor->failed |= !cursor->at || cursor->at > cursor->end || size > cursor->end - cursor->at;
    if (!cursor->failed)
        cursor->at += size;
    return !cursor->failed;
}

/* The next `size` bytes, as a cursor of their own. */
MM_INLINE mm_cursor mm_cursor_take(mm_cursor *cursor, uint64_t size)
{
    mm_addr start = cursor->at;
    bool taken = mm_cursor_skip(cursor, size);
    return (mm_cursor){start, cursor->at, !taken};
}

MM_INLINE uint64_t mm_cursor_unsigned(mm_cursor *cursor, unsigned size)
{
    uint64_t value = 0;
    if (mm_cursor_skip(cursor, size))
        __builtin_memcpy(&value, (const void *)(cursor->at - size), size);
    return value;
}

static inline __attribute__((unused)) uint64_t mm_cursor_leb(mm_cursor *cursor, bool is_signed)
{
    uint64_t value = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
        uint64_t byte = mm_cursor_unsigned(cursor, 1);
        value |= (byte & 0x7f) << shift;
        if (byte & 0x80)
            continue;
        return is_signed && byte & 0x40 && shift < 57 ? value | UINT64_MAX << (shift + 7) : value;
    }
    cursor->failed = true;
    return 0;
}

#endif
