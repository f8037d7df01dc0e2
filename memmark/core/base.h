/* Types and byte helpers for code that has no C library. */
#ifndef MM_BASE_H
#define MM_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef uintptr_t mm_addr;

#define MM_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define MM_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define MM_COUNT(array) (sizeof(array) / sizeof *(array))
#define MM_INLINE static inline __attribute__((always_inline, unused))
#define MM_NOINLINE __attribute__((noinline))
#define MM_PRINTF(format_at, first) __attribute__((format(printf, format_at, first)))

#define MM_NS_PER_MS UINT64_C(1000000)
#define MM_NS_PER_S UINT64_C(1000000000)

MM_INLINE uint64_t mm_min(uint64_t a, uint64_t b) { return a < b ? a : b; }
MM_INLINE uint64_t mm_max(uint64_t a, uint64_t b) { return a > b ? a : b; }

/* `unit` is a power of two. */
MM_INLINE uint64_t mm_round_up(uint64_t value, uint64_t unit)
{
    return (value + unit - 1) & ~(unit - 1);
}

/* The high bits are the well-mixed ones. */
MM_INLINE uint64_t mm_mix(uint64_t word) { return word * UINT64_C(0x9e3779b97f4a7c15); }

MM_INLINE size_t mm_length(const char *text)
{
    size_t length = 0;
    while (text[length])
        length++;
    return length;
}

/* What follows `prefix` in `text`, or NULL when it starts otherwise. */
MM_INLINE const char *mm_after(const char *text, const char *prefix)
{
    for (; *prefix; text++, prefix++)
        if (*text != *prefix)
            return NULL;
    return text;
}

static inline __attribute__((unused)) bool mm_equal(const char *a, const char *b)
{
    const char *rest = mm_after(a, b);
    return rest && !*rest;
}

MM_INLINE const char *mm_find(const char *text, const char *part)
{
    for (; *text; text++)
        if (mm_after(text, part))
            return text;
    return NULL;
}

MM_INLINE bool mm_same_bytes(const void *a, const void *b, size_t size)
{
    for (size_t i = 0; i < size; i++)
        if (((const char *)a)[i] != ((const char *)b)[i])
            return false;
    return true;
}

MM_INLINE const char *mm_base_name(const char *path)
{
    const char *name = path;
    for (; *path; path++)
        if (*path == '/')
            name = path + 1;
    return name;
}

MM_INLINE bool mm_is_digit(char c) { return c >= '0' && c <= '9'; }

/* Reads up to 18 digits. Returns what follows them, or NULL when there are none. */
MM_INLINE const char *mm_read_decimal(const char *text, uint64_t *value)
{
    const char *end = text;
    for (*value = 0; mm_is_digit(*end) && end - text < 18; end++)
        *value = *value * 10 + (uint64_t)(*end - '0');
    return end == text ? NULL : end;
}

#endif
