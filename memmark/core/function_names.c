#include "function_names.h"

size_t mm_length_without_clone(const char *function)
{
    static const char *const suffixes[] = {" [clone ",    ".part.",     ".isra.",
                                           ".constprop.", ".lto_priv.", ".cold"};
    size_t length = mm_length(function);
    for (size_t i = 0; i < MM_COUNT(suffixes); i++) {
        const char *suffix = mm_find(function, suffixes[i]);
        if (suffix)
            length = mm_min(length, (size_t)(suffix - function));
    }
    return length;
}

size_t mm_length_without_parameters(const char *function)
{
    size_t length = mm_length_without_clone(function), end = length;
    while (end && function[end - 1] != ')' && function[end - 1] != ':')
        end--;
    if (!end || function[end - 1] != ')')
        return length;
    for (int depth = 0; end--;) {
        depth += (function[end] == ')') - (function[end] == '(');
        if (!depth)
            return end;
    }
    return length;
}

static bool same(const char *a, size_t a_length, const char *b, size_t b_length)
{
    return a_length == b_length && mm_same_bytes(a, b, a_length);
}

/* Whether `part` is `name` without its scopes and parameters. */
static bool is_last_part(const char *part, const char *name)
{
    size_t length = mm_length(part), whole = mm_length_without_parameters(name);
    if (length > whole || !mm_same_bytes(part, name + whole - length, length))
        return false;
    return length == whole || name[whole - length - 1] == ':' || name[whole - length - 1] == ' ';
}

bool mm_names_function(const char *given, const char *function, bool inlined)
{
    size_t length = mm_length(given);
    return mm_equal(given, function) ||
           same(given, length, function, mm_length_without_clone(function)) ||
           same(given, length, function, mm_length_without_parameters(function)) ||
           (inlined && (is_last_part(given, function) || is_last_part(function, given)));
}
