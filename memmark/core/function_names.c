#include "function_names.h"

#include "text.h"

static mm_text plain;

static bool starts_suffix(const char *text)
{
    static const char *const suffixes[] = {" [clone ",   ".part.", ".isra.", ".constprop.",
                                           ".lto_priv.", ".cold",  "@"};
    for (size_t i = 0; i < MM_COUNT(suffixes); i++)
        if (mm_after(text, suffixes[i]))
            return true;
    return !*text;
}

const char *mm_plain_function_name(const char *function)
{
    const char *module_end = mm_after(function, "__") ? mm_find(function + 2, "_MOD_") : NULL;
    plain.count = 0;
    for (const char *at = module_end ? function + 2 : function; !starts_suffix(at); at++) {
        if (at == module_end) {
            mm_put(&plain, "::");
            at = mm_after(at, "_MOD");
        } else if (mm_after(at, "[abi:") && mm_find(at, "]")) {
            at = mm_find(at, "]");
        } else {
            MM_PUSH(plain, *at);
        }
    }
    return mm_text_string(&plain);
}

static size_t length_without_parameters(const char *function)
{
    size_t length = mm_length(function), end = length;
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

/* Only a template's name has a return type, which ends at the last space outside brackets. */
static size_t return_type_length(const char *function, size_t name_end)
{
    if (!name_end || function[name_end - 1] != '>')
        return 0;
    size_t at = name_end;
    for (int depth = 0; at && (depth || function[at - 1] != ' '); at--) {
        char c = function[at - 1];
        depth += (c == '>' || c == ')') - (c == '<' || c == '(');
    }
    return at;
}

bool mm_some_spelling(const char *function, bool (*matches)(const char *given, const char *name),
                      const char *given)
{
    const char *name = mm_plain_function_name(function);
    size_t end = length_without_parameters(name);
    const char *without_type = name + return_type_length(name, end);
    if (matches(given, function) || matches(given, name) || matches(given, without_type))
        return true;
    plain.items[end] = 0;
    return matches(given, name) || matches(given, without_type);
}

/* Whether `part` is `name` without its scopes and parameters. */
static bool is_last_part(const char *part, const char *name)
{
    size_t length = mm_length(part), whole = length_without_parameters(name);
    if (length > whole || !mm_same_bytes(part, name + whole - length, length))
        return false;
    return length == whole || name[whole - length - 1] == ':' || name[whole - length - 1] == ' ';
}

bool mm_names_function(const char *given, const char *function, bool inlined)
{
    return mm_some_spelling(function, mm_equal, given) ||
           (inlined && (is_last_part(given, mm_plain_function_name(function)) ||
                        is_last_part(function, given)));
}
