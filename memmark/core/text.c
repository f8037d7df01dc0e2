#include "text.h"

#include "host.h"

static const char hex_digits[] = "0123456789ABCDEF";

MM_INLINE void put_byte(mm_text *text, char byte) { MM_PUSH(*text, byte); }

void mm_text_add(mm_text *text, const char *bytes, size_t size)
{
    if (!size)
        return;
    MM_RESERVE(*text, text->count + size);
    __builtin_memcpy(text->items + text->count, bytes, size);
    text->count += (uint32_t)size;
}

void mm_text_add_string(mm_text *text, const char *string)
{
    mm_text_add(text, string, mm_length(string));
}

MM_INLINE void put_number(mm_text *text, uint64_t value, unsigned base)
{
    char digits[20];
    unsigned count = 0;
    do {
        digits[count++] = hex_digits[value % base];
        value /= base;
    } while (value);
    MM_RESERVE(*text, (size_t)text->count + count);
    char *to = text->items + text->count;
    text->count += count;
    while (count)
        *to++ = digits[--count];
}

static void put_signed(mm_text *text, int64_t value)
{
    if (value < 0)
        put_byte(text, '-');
    put_number(text, value < 0 ? -(uint64_t)value : (uint64_t)value, 10);
}

static bool is_plain(unsigned char byte) { return byte >= ' ' && byte != '\\' && byte != 0x7f; }

static void put_escaped(mm_text *text, const char *string)
{
    for (;;) {
        size_t plain = 0;
        while (is_plain((unsigned char)string[plain]))
            plain++;
        mm_text_add(text, string, plain);
        unsigned char byte = (unsigned char)string[plain];
        if (!byte)
            return;
        const char escape[] = {'\\', 'x', hex_digits[byte >> 4], hex_digits[byte & 15]};
        mm_text_add(text, escape, sizeof escape);
        string += plain + 1;
    }
}

void mm_put_list(mm_text *text, const char *format, va_list arguments)
{
    for (; *format; format++) {
        if (*format != '%' || *++format == '%') {
            put_byte(text, *format);
            continue;
        }
        bool wide = *format == 'l';
        format += wide;
        if (*format == 'u')
            put_number(text, wide ? va_arg(arguments, uint64_t) : va_arg(arguments, unsigned), 10);
        else if (*format == 'd')
            put_signed(text, wide ? va_arg(arguments, int64_t) : va_arg(arguments, int));
        else if (*format == 'X')
            put_number(text, va_arg(arguments, uint64_t), 16);
        else
            put_escaped(text, va_arg(arguments, const char *));
    }
}

void mm_put(mm_text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    mm_put_list(text, format, arguments);
    va_end(arguments);
}

void mm_put_ids(mm_text *text, const uint32_t *ids, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        put_byte(text, ' ');
        put_number(text, ids[i], 10);
    }
}

const char *mm_text_string(mm_text *text)
{
    put_byte(text, 0);
    text->count--;
    return text->items;
}

void mm_text_free(mm_text *text)
{
    if (text->items)
        mm_host_free(text->items, text->capacity);
    *text = (mm_text){0};
}
