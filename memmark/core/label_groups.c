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

/* Every byte that the conversion can print, or NULL when it prints text. */
static const char *alphabet_of(char conversion)
{
    if (is_one_of(conversion, "diuob"))
        return "0123456789+-,' ";
    if (is_one_of(conversion, "xXp"))
        return "0123456789abcdefxABCDEFX(nil) ";
    if (is_one_of(conversion, "fFeEgG"))
        return "0123456789+-,' .eEinfaINFA";
    if (is_one_of(conversion, "aA"))
        return "0123456789abcdefxpABCDEFXP+-,. inIN";
    return NULL;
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

    const char *alphabet = alphabet_of(*conversion);
    uint32_t matched = group.count;
    for (size_t length = alphabet ? 1 : 0; --steps_left >= 0; length++) {
        if (length && (alphabet ? !is_one_of(label[length - 1], alphabet) : !label[length - 1]))
            break;
        group.count = matched;
        if (alphabet)
            mm_text_add(&group, format, (size_t)(conversion + 1 - format));
        else
            mm_text_add(&group, label, length);
        if (match(label + length, conversion + 1, conversions + 1))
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
