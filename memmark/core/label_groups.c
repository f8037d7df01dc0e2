#include "label_groups.h"

#include "text.h"

/* Bounds on the search, which recurses once for each conversion. */
enum { MAX_STEPS = 100000, MAX_CONVERSIONS = 64 };

static mm_text group;
static int steps_left;

static bool is_one_of(char c, const char *set)
{
    while (*set && *set != c)
        set++;
    return *set != 0;
}

static const char *after_all(const char *text, const char *set)
{
    while (*text && is_one_of(*text, set))
        text++;
    return text;
}

#define DIGITS "0123456789"
#define HEX_DIGITS DIGITS "abcdefABCDEF"

static const char *after_number(const char *text, char conversion)
{
    static const char *const words[] = {"inf", "INF", "nan", "NAN", "(nil)"};
    bool is_real = is_one_of(conversion, "fFeEgGaA"), is_hex = is_one_of(conversion, "xXpaA");
    const char *start = text + is_one_of(*text, "+-");
    for (size_t i = 0; (is_real || conversion == 'p') && i < MM_COUNT(words); i++)
        if (mm_after(start, words[i]))
            return mm_after(start, words[i]);
    const char *end = after_all(start, is_hex ? HEX_DIGITS "xX" : DIGITS);
    if (end == start)
        return text;
    if (is_real && is_one_of(*end, ".,"))
        end = after_all(end + 1, is_hex ? HEX_DIGITS : DIGITS);
    if (is_real && is_one_of(*end, is_hex ? "pP" : "eE") && is_one_of(end[1], "+-"))
        end = after_all(end + 2, DIGITS);
    return end;
}

/* The most of `label` that the numeric conversion from `start` to `conversion` can have printed. */
static size_t longest_number(const char *label, const char *start, const char *conversion)
{
    bool is_padded = false, is_grouped = false;
    for (const char *at = start; at < conversion && *at != '.'; at++) {
        is_padded |= is_one_of(*at, "123456789* ");
        is_grouped |= *at == '\'';
    }
    const char *number = is_padded ? after_all(label, " ") : label;
    const char *end = after_number(number, *conversion);
    if (end == number)
        return 0;
    end = is_grouped ? after_all(end, DIGITS ",.'") : end;
    return (size_t)((is_padded ? after_all(end, " ") : end) - label);
}

// NOLINTNEXTLINE(misc-no-recursion): bounded by MAX_CONVERSIONS
static bool match(const char *label, const char *format, int conversions)
{
    for (; *format != '%' || format[1] == '%'; label++, format += 1 + (*format == '%')) {
        if (*label != *format || --steps_left < 0)
            return false;
        if (!*label)
            return true;
        mm_text_add(&group, label, 1);
    }
    const char *conversion = format + 1;
    while (is_one_of(*conversion, "0123456789$#+- '.*hlLqjztI"))
        conversion++;
    if (!*conversion || conversions == MAX_CONVERSIONS)
        return false;

    /* A number takes as much as it can, and text as little. */
    bool is_number = is_one_of(*conversion, "diuobxXpfFeEgGaA");
    size_t most = is_number ? longest_number(label, format, conversion) : mm_length(label);
    uint32_t matched = group.count;
    for (size_t tried = 0; tried < most + !is_number && --steps_left >= 0; tried++) {
        size_t length = is_number ? most - tried : tried;
        group.count = matched;
        if (is_number)
            mm_text_add(&group, format, (size_t)(conversion + 1 - format));
        else
            mm_text_add(&group, label, length);
        if ((*conversion != 'c' || length) &&
            match(label + length, conversion + 1, conversions + 1))
            return true;
    }
    return false;
}

const char *mm_label_group(const char *label, const char *format)
{
    group.count = 0;
    steps_left = MAX_STEPS;
    return format && match(label, format, 0) ? mm_text_string(&group) : label;
}
