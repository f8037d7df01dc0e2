#include "monitor.h"

#include "clocks.h"
#include "core/journal.h"
#include "core/requests.h"
#include "core/snapshot.h"
#include "core/tree.h"
#include "linux/profile_file.h"
#include "linux/readings.h"
#include "linux/syscall.h"
#include "linux/system.h"
#include "process.h"
#include "xtree.h"

#include "pub_tool_gdbserver.h"

#define DEFAULT_FILE "memmark.vgdb.out"

static const char help[] =
    "\nmemmark monitor commands:\n"
    "  mark LABEL                 set a marker now\n"
    "  snapshot [FILE]            write the present figures to FILE [" DEFAULT_FILE "]\n"
    "  detailed_snapshot [FILE]   the same, with the tree\n"
    "  all_snapshots [FILE]       write the profile so far to FILE [" DEFAULT_FILE "]\n"
    "  xtmemory [FILE]            write the live heap as an xtree [xtmemory.kcg.%p.%n]\n\n";

static void save(const char *path, mm_text *text)
{
    long error = mm_write_file(path, text->items, text->count);
    if (error)
        VG_(gdb_printf)("error: cannot write %s: %s\n", path, mm_error_text(error));
    mm_text_free(text);
}

static void save_snapshot(const char *path, bool detailed)
{
    mm_text text = {0};
    mm_snapshot snapshot = mm_snapshot_take();
    if (detailed)
        mm_tree_write(&snapshot.tree, MM_NOW);
    mm_header_write_massif(&text, &mm_this_process);
    mm_snapshot_write_massif(&text, &snapshot, 0, MM_SAMPLE, NULL);
    mm_snapshot_drop(&snapshot, NULL);
    save(path, &text);
}

static void save_profile(const char *path)
{
    static char chunk[1 << 16];
    mm_journal_flush();
    long fd = mm_profile_full_path() ? mm_open_to_read(mm_profile_full_path()) : -VKI_EIO, size;
    if (fd < 0) {
        VG_(gdb_printf)("error: cannot read the profile back: %s\n", mm_error_text(fd));
        return;
    }
    mm_text text = {0};
    while ((size = MM_SYSCALL(__NR_read, fd, chunk, sizeof chunk)) > 0)
        mm_text_add(&text, chunk, (size_t)size);
    MM_SYSCALL(__NR_close, fd);
    save(path, &text);
}

static const char *after_spaces(const char *text)
{
    while (*text == ' ')
        text++;
    return text;
}

bool mm_handle_monitor_command(const char *line)
{
    enum { AMBIGUOUS = -2, UNKNOWN, HELP, MARK, SNAPSHOT, DETAILED, ALL, XTMEMORY };
    char word[32] = "";
    line = after_spaces(line);
    for (size_t length = 0; *line && *line != ' ' && length + 1 < sizeof word;)
        word[length++] = *line++;
    const char *rest = after_spaces(line), *path = *rest ? rest : DEFAULT_FILE;
    Int command = VG_(keyword_id)("help mark snapshot detailed_snapshot all_snapshots xtmemory",
                                  word, kwd_report_duplicated_matches);
    mm_clocks_read_all();
    if (command == HELP)
        VG_(gdb_printf)("%s", help);
    else if (command == MARK && !*rest)
        VG_(gdb_printf)("error: mark needs a label\n");
    else if (command == MARK)
        mm_mark_from_outside(rest);
    else if (command == SNAPSHOT || command == DETAILED)
        save_snapshot(path, command == DETAILED);
    else if (command == ALL)
        save_profile(path);
    else if (command == XTMEMORY)
        mm_write_xtree(*rest ? rest : NULL, false);
    return command != UNKNOWN;
}
