#include "options.h"

const char mm_options_help[] =
    "    --memmark-out-file=<file> output file; %p is the pid, %q{VAR} a variable\n"
    "                              [memmark.out.%p] (--massif-out-file works too)\n"
    "    --time-unit=i|ms|B        instructions (Valgrind only), milliseconds, or bytes\n"
    "                              allocated and freed [i under Valgrind, else ms]\n"
    "    --depth=<1..200>          calls kept in a stack [30]\n"
    "    --alloc-fn=<name>         treat this function as an allocator; repeatable\n"
    "    --ignore-fn=<name>        leave out what this function allocates; repeatable\n"
    "    --mark-fn=<pattern>       a region for each call of a matching function;\n"
    "                              * and ? are wildcards; repeatable (Valgrind only)\n"
    "    --heap=no|yes             profile heap blocks [yes]\n"
    "    --stacks=no|yes           profile the stacks (Valgrind only) [no]\n"
    "    --pages-as-heap=no|yes    count mapped pages as the heap (Valgrind only) [no]\n"
    "    --heap-admin=<0..1024>    overhead counted for each block [8]\n"
    "    --alignment=<8..4096>     size to which blocks are counted as rounded [16]\n"
    "    --threshold=<0..100>      smallest share shown in the file's trees, in % [1.0]\n"
    "    --detailed-freq=<N>       every Nth sample has a tree [10]\n"
    "    --max-snapshots=<10..1000> samples in a short run [100]\n"
    "    --peak-inaccuracy=<m.n>   accepted; the peak is always exact\n";

static const char *const time_unit_names[] = {"i", "ms", "B"};

const char *mm_time_unit_name(mm_time_unit unit) { return time_unit_names[unit]; }

mm_options mm_default_options(mm_time_unit time_unit)
{
    return (mm_options){.heap = true,
                        .heap_admin = 8,
                        .alignment = 16,
                        .depth = 30,
                        .detailed_freq = 10,
                        .max_snapshots = 100,
                        .threshold = MM_PERCENT,
                        .time_unit = time_unit,
                        .out_file = "memmark.out.%p"};
}

/* Each of these returns NULL, or what is wrong. */

static const char *parse_switch(const char *value, bool *setting)
{
    *setting = mm_equal(value, "yes");
    return *setting || mm_equal(value, "no") ? NULL : "the value must be yes or no";
}

static const char *parse_number(const char *value, uint32_t *setting, uint32_t lowest,
                                uint32_t highest, const char *error)
{
    uint64_t number;
    const char *end = mm_read_decimal(value, &number);
    if (!end || *end || number < lowest || number > highest)
        return error;
    *setting = (uint32_t)number;
    return NULL;
}

#define PARSE_NUMBER(value, setting, lowest, highest) \
    parse_number(value, setting, lowest, highest,     \
                 "the value must be a whole number from " #lowest " to " #highest)

static const char *parse_alignment(const char *value, uint32_t *setting)
{
    const char *error = "the value must be a power of two from 8 to 4096";
    if (parse_number(value, setting, 8, 4096, error) || (*setting & (*setting - 1)))
        return error;
    return NULL;
}

static const char *parse_percentage(const char *value, uint32_t *setting, bool may_pass_100)
{
    uint64_t whole, fraction = 0;
    const char *end = mm_read_decimal(value, &whole);
    bool has_digits = end != NULL;
    if (!end)
        end = value;
    if (*end == '.')
        for (uint64_t unit = MM_PERCENT / 10; mm_is_digit(*++end); unit /= 10) {
            fraction += (uint64_t)(*end - '0') * unit;
            has_digits = true;
        }
    if (!has_digits || *end || (!may_pass_100 && whole + (fraction > 0) > 100))
        return "the value must be a percentage from 0.0 to 100.0";
    *setting = (uint32_t)(whole * MM_PERCENT + fraction);
    return NULL;
}

static const char *parse_time_unit(const char *value, mm_time_unit *setting)
{
    for (size_t unit = 0; unit < MM_COUNT(time_unit_names); unit++)
        if (mm_equal(value, time_unit_names[unit])) {
            *setting = (mm_time_unit)unit;
            return NULL;
        }
    return "the value must be i, ms or B";
}

static const char *parse_function(const char *value, mm_words *functions)
{
    /* Massif takes an empty name, and scripts give it one. */
    if (*value)
        MM_PUSH(*functions, value);
    return NULL;
}

static const char *parse_file(const char *value, const char **setting)
{
    *setting = value;
    return *value ? NULL : "a file name is needed";
}

/* An option with no `=` has an empty value, so that the error says what it takes. */
static bool is_option(const char *argument, const char *name, const char **value)
{
    const char *rest = mm_after(argument, name);
    if (!rest || (*rest && *rest != '='))
        return false;
    *value = *rest ? rest + 1 : rest;
    return true;
}

bool mm_options_parse(mm_options *options, const char *argument, const char **error)
{
    const char *value;
    uint32_t unused;
    if (is_option(argument, "--heap", &value))
        *error = parse_switch(value, &options->heap);
    else if (is_option(argument, "--stacks", &value))
        *error = parse_switch(value, &options->stacks);
    else if (is_option(argument, "--pages-as-heap", &value))
        *error = parse_switch(value, &options->pages_as_heap);
    else if (is_option(argument, "--heap-admin", &value))
        *error = PARSE_NUMBER(value, &options->heap_admin, 0, 1024);
    else if (is_option(argument, "--depth", &value))
        *error = PARSE_NUMBER(value, &options->depth, 1, 200);
    else if (is_option(argument, "--detailed-freq", &value))
        *error = PARSE_NUMBER(value, &options->detailed_freq, 1, 1000000);
    else if (is_option(argument, "--max-snapshots", &value))
        *error = PARSE_NUMBER(value, &options->max_snapshots, 10, 1000);
    else if (is_option(argument, "--alignment", &value))
        *error = parse_alignment(value, &options->alignment);
    else if (is_option(argument, "--threshold", &value))
        *error = parse_percentage(value, &options->threshold, false);
    else if (is_option(argument, "--peak-inaccuracy", &value))
        *error = parse_percentage(value, &unused, true);
    else if (is_option(argument, "--time-unit", &value))
        *error = parse_time_unit(value, &options->time_unit);
    else if (is_option(argument, "--alloc-fn", &value))
        *error = parse_function(value, &options->alloc_fns);
    else if (is_option(argument, "--ignore-fn", &value))
        *error = parse_function(value, &options->ignore_fns);
    else if (is_option(argument, "--mark-fn", &value))
        *error = parse_function(value, &options->mark_fns);
    else if (is_option(argument, "--memmark-out-file", &value) ||
             is_option(argument, "--massif-out-file", &value))
        *error = parse_file(value, &options->out_file);
    else
        return false;
    MM_PUSH(options->given, argument);
    return true;
}

const char *mm_options_finish(mm_options *options)
{
    if (options->pages_as_heap && options->stacks)
        return "--pages-as-heap=yes cannot be used with --stacks=yes: it counts the stacks' pages";
    if (!options->heap)
        options->pages_as_heap = false;
    return NULL;
}
