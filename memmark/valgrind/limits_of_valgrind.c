#include "limits_of_valgrind.h"

#include "clocks.h"
#include "core/journal.h"
#include "core/notes.h"
#include "linux/system.h"
#include "objects.h"
#include "thread_states.h"

static void tell(const char *text)
{
    mm_note("%s", text);
    mm_say("%s", text);
}

void mm_on_unknown_instruction(mm_guest *guest, mm_addr pc)
{
    static bool told;
    if (told || mm_is_deliberate_trap(pc))
        return;
    told = true;
    tell("Valgrind cannot run one of the program's instructions (AVX-512, perhaps). To record it "
         "natively: memmark PROGRAM");
    mm_clocks_count(guest->shadow.instructions);
    mm_clocks_read_all();
    mm_journal_flush();
}

void mm_check_room_for_thread(void)
{
    if (!mm_threads_are_at_limit())
        return;
    tell("the program has more threads than Valgrind has room for. Raise --max-threads, or record "
         "it natively: memmark PROGRAM");
    mm_clocks_read_all();
    mm_journal_flush();
}

void mm_check_allocator_was_found(void)
{
    if (mm_watches_allocator(&mm_run.options) && !mm_any_allocator_found())
        tell("no malloc was found, so no heap was seen. The program is probably static and "
             "stripped: keep its symbols, or use --pages-as-heap=yes");
}
