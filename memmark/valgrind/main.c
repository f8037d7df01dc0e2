/* Registers the tool with Valgrind, and takes its options. */
#include "capture.h"
#include "client_requests.h"
#include "core/run.h"
#include "instrument.h"
#include "linux/identity.h"
#include "pages_as_heap.h"
#include "process.h"
#include "register_updates.h"
#include "stack_tracking.h"
#include "syscalls.h"
#include "xtree.h"

#include "pub_tool_replacemalloc.h"

static const char *inherited_run;

static Bool take_option(const HChar *argument)
{
    const char *error;
    if (VG_(Clo_Mode)() != cloP)
        return False;
    if (mm_after(argument, MM_RUN_OPTION)) {
        inherited_run = mm_after(argument, MM_RUN_OPTION);
        return True;
    }
    if (mm_equal(argument, "--xtree-memory=full"))
        error = "memmark records no stacks for frees; use --xtree-memory=allocs";
    else if (!mm_options_parse(&mm_run.options, argument, &error))
        return mm_after(argument, "--xtree-") &&
               VG_(replacement_malloc_process_cmd_line_option)(argument);
    if (error)
        VG_(fmsg_bad_option)(argument, "%s\n", error);
    return True;
}

static void print_usage(void) { VG_(printf)("%s", mm_options_help); }
static void print_debug_usage(void) { VG_(printf)("    (none)\n"); }

static void start(void)
{
    const char *conflict = mm_options_finish(&mm_run.options);
    if (conflict) {
        VG_(fmsg)("%s\n", conflict);
        VG_(exit)(1);
    }
    /* Chasing would take a function's first instruction into the middle of a block. */
    VG_(clo_vex_control).guest_chase = False;

    /* --px-default alone is meant for all code. */
    if (mm_wants_exact_registers() && VG_(clo_px_file_backed) == VexRegUpdSpAtMemAccess)
        VG_(clo_px_file_backed) = VexRegUpd_INVALID;

    mm_run.options.shows_below_main = VG_(clo_show_below_main);
    mm_process_start(inherited_run);
    mm_capture_init();
    if (mm_run.options.stacks)
        mm_stack_tracking_init();
    if (mm_run.options.pages_as_heap)
        mm_pages_as_heap_init();
}

static void finish(Int exit_status)
{
    (void)exit_status;
    mm_process_end();
    mm_write_xtree(VG_(clo_xtree_memory_file), true);
}

static void register_tool(void)
{
    VG_(details_name)("memmark");
    VG_(details_version)(MEMMARK_VERSION);
    VG_(details_description)("a heap profiler with markers");
    VG_(details_copyright_author)("Copyright (C) 2027, and GNU GPL'd, by the memmark authors.");
    VG_(details_bug_reports_to)("memmark's maintainers");
    VG_(details_avg_translation_sizeB)(220);

    VG_(basic_tool_funcs)(start, mm_instrument, finish);
    VG_(needs_command_line_options)(take_option, print_usage, print_debug_usage);
    VG_(needs_client_requests)(mm_handle_client_request);
    VG_(needs_syscall_wrapper)(mm_before_syscall, mm_after_syscall);

    mm_run.options = mm_default_options(MM_TIME_INSTRUCTIONS);
    VG_(clo_read_inline_info) = True;
    mm_relax_register_updates();
    /* One banner is enough for a whole MPI job. */
    if (mm_rank() > 0)
        VG_(clo_verbosity) = 0;
}

VG_DETERMINE_INTERFACE_VERSION(register_tool)
