/* In a file of its own, since the native engine runs it in the program, without the rest. */
#include "requests.h"

enum { SMALLEST_PAGE = 4096 };

static bool continues_character(char byte) { return (byte & 0xc0) == 0x80; }

mm_text_state mm_read_text(mm_addr address, char copy[MEMMARK_MAX_LABEL + 1],
                           bool (*is_readable)(mm_addr address))
{
    copy[0] = 0;
    if (!address)
        return MM_TEXT_NULL;
    size_t length = 0;
    for (; length <= MEMMARK_MAX_LABEL; length++, address++) {
        if ((!length || address % SMALLEST_PAGE == 0) && !is_readable(address)) {
            copy[length] = 0;
            return MM_TEXT_UNREADABLE;
        }
        if (!(copy[length] = *(const char *)address))
            return MM_TEXT_WHOLE;
    }
    length = MEMMARK_MAX_LABEL;
    while (length > MEMMARK_MAX_LABEL - 3 && continues_character(copy[length]))
        length--;
    copy[length] = 0;
    return MM_TEXT_CUT;
}
