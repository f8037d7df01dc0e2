/* Names for addresses, from Valgrind's debug information. */
#include "core/host.h"
#include "core/text.h"
#include "tool_api.h"

/* The unescaped text after `tag`, appended to `text`. NULL when there is no such element. */
static const char *element(mm_text *text, const char *xml, const char *tag)
{
    static const struct {
        const char *entity;
        char character;
    } entities[] = {{"&amp;", '&'}, {"&lt;", '<'}, {"&gt;", '>'}};
    const char *at = VG_(strstr)(xml, tag);
    if (!at)
        return NULL;
    for (at += mm_length(tag); *at != '<';) {
        char character = *at;
        const char *next = at + 1;
        for (size_t i = 0; *at == '&' && i < MM_COUNT(entities); i++)
            if (mm_after(at, entities[i].entity)) {
                character = entities[i].character;
                next = mm_after(at, entities[i].entity);
            }
        MM_PUSH(*text, character);
        at = next;
    }
    return mm_text_string(text);
}

static void report(const char *xml, mm_location_sink *sink)
{
    static mm_text object, function, file, line;
    object.count = function.count = file.count = line.count = 0;
    if (!VG_(strstr)(xml, "<file>/") && element(&file, xml, "<dir>"))
        MM_PUSH(file, '/');
    uint64_t number = 0;
    if (element(&line, xml, "<line>"))
        mm_read_decimal(line.items, &number);
    sink(element(&object, xml, "<obj>"), element(&function, xml, "<fn>"),
         element(&file, xml, "<file>"), (unsigned)number);
}

/* Only VG_(describe_IP) tells of inlined calls, and only its XML form can be taken apart whatever
   the names hold. */
void mm_host_describe(mm_addr pc, mm_location_sink *sink)
{
    DiEpoch epoch = VG_(current_DiEpoch)();
    InlIPCursor *cursor = VG_(new_IIPC)(epoch, pc);
    Bool xml = VG_(clo_xml);
    VG_(clo_xml) = True;
    do
        report(VG_(describe_IP)(epoch, pc, cursor), sink);
    while (VG_(next_IIPC)(cursor));
    VG_(clo_xml) = xml;
    VG_(delete_IIPC)(cursor);
}
