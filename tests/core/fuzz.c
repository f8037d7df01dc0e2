/* Bad input for the parsers that C has: .eh_frame, options, and printf formats. It is a libFuzzer
   target; without -DWITH_LIBFUZZER, it mutates good inputs from a seed by itself. */
#include <assert.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>

#include "core/function_names.h"
#include "core/label_groups.h"
#include "core/options.h"
#include "unwind/eh_frame.h"

enum { EH_FRAME, OPTION, FORMAT, TARGETS };

static unsigned long rules_found, options_taken, labels_grouped;

/* Its first bytes say where the code is, from the header. */
static void read_eh_frame(const uint8_t *data, size_t size)
{
    int32_t distance;
    if (size < sizeof distance)
        return;
    memcpy(&distance, data, sizeof distance);
    mm_addr header = (mm_addr)data + sizeof distance;
    mm_rule rule = mm_eh_frame_rule(&(mm_eh_frame){header, header, (mm_addr)data + size, false},
                                    header + (mm_addr)distance);
    mm_rule again = mm_rule_unpacked(mm_rule_packed(rule));
    assert(!memcmp(&rule, &again, sizeof rule));
    rules_found += rule.kind != MM_RULE_NO_CALLER;
}

static void read_option(const char *text)
{
    mm_options options = mm_default_options(MM_TIME_MS);
    const char *error;
    if (mm_options_parse(&options, text, &error) && !error) {
        assert(options.depth >= 1 && options.depth <= MM_MAX_DEPTH);
        assert(options.threshold <= 100 * MM_PERCENT && options.max_snapshots >= 10);
        assert(options.detailed_freq && __builtin_popcount(options.alignment) == 1);
        options_taken++;
    }
}

static void read_format(char *text)
{
    const char *label = strsep(&text, "|");
    if (!text)
        return;
    labels_grouped += mm_label_group(label, text) != label;
    assert(mm_names_function(text, text, true));
    mm_names_function(label, text, true);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!size)
        return 0;
    char *text = strndup((const char *)data + 1, size - 1);
    if (*data % TARGETS == EH_FRAME)
        read_eh_frame(data + 1, size - 1);
    else if (*data % TARGETS == OPTION)
        read_option(text);
    else
        read_format(text);
    free(text);
    return 0;
}

#ifndef WITH_LIBFUZZER
static uint64_t state;

static size_t below(size_t limit)
{
    state = mm_mix(state + 1);
    return (size_t)(state >> 24) % limit;
}

/* The copy has the exact size, so that ASan sees any read past it. */
__attribute__((no_sanitize("address"))) static void
mutate(int target, const void *prefix, size_t prefix_size, const char *good, size_t size)
{
    size = below(4) ? size : below(size);
    size_t whole = 1 + prefix_size + size;
    uint8_t *copy = malloc(whole);
    copy[0] = (uint8_t)target;
    memcpy(copy + 1, prefix, prefix_size);
    for (size_t i = 0; i < size; i++)
        copy[1 + prefix_size + i] = (uint8_t)((const volatile char *)good)[i];
    for (size_t changes = size ? below(size / 16 + 3) : 0; changes; changes--)
        copy[whole - 1 - below(size)] = below(2) ? (uint8_t)below(256) : (uint8_t)good[below(size)];
    LLVMFuzzerTestOneInput(copy, whole);
    free(copy);
}

static int take_own(struct dl_phdr_info *object, size_t size, void *found)
{
    (void)size;
    *(mm_eh_frame *)found =
        mm_eh_frame_of(object->dlpi_phdr, object->dlpi_phnum, object->dlpi_addr);
    return 1;
}

int main(int count, char **arguments)
{
    static const char *const options[] = {
        "--depth=200",        "--threshold=99.999", "--alignment=4096",  "--time-unit=ms",
        "--max-snapshots=10", "--heap=no",          "--detailed-freq=1", "--alloc-fn=f(int)"};
    static const char *const formats[] = {"step 7 of mesh|step %d of %s",
                                          "50% 0x1f 1.5|%d%% %#x %*.*f",
                                          "aaaaaaaaaaaaaaaaaaaaaaaaaaaa|%s%s%s%s%s%s%s%s%sb",
                                          "f|ns::f(int (*)(int)) const [clone .cold]"};
    mm_eh_frame own;
    dl_iterate_phdr(take_own, &own);
    state = count > 1 ? strtoul(arguments[1], NULL, 10) : 0;
    for (int round = 0; round < 5000; round++) {
        int32_t code = (int32_t)((mm_addr)mm_eh_frame_of + below(8000) - own.header);
        const char *option = options[below(MM_COUNT(options))];
        const char *format = formats[below(MM_COUNT(formats))];
        mutate(EH_FRAME, &code, sizeof code, (const char *)own.header, own.end - own.header);
        mutate(OPTION, "", 0, option, strlen(option));
        mutate(FORMAT, "", 0, format, strlen(format));
    }
    /* Inputs that never get past the first check would prove nothing. */
    return rules_found < 100 || options_taken < 100 || labels_grouped < 100;
}
#endif
