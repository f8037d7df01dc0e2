/* memmark-helper: the process that runs the core for one natively recorded program. It keeps the
   tables, the names and the file out of the program, uses a second core, and outlives a kill. */
#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "clocks.h"
#include "core/journal.h"
#include "core/run.h"
#include "ending.h"
#include "events.h"
#include "forking.h"
#include "linux/identity.h"
#include "linux/profile_file.h"
#include "linux/readings.h"
#include "linux/system.h"
#include "listener.h"
#include "native/futex.h"
#include "program.h"
#include "rings.h"

enum {
    SHORTEST_SLEEP_NS = 1000000,
    LONGEST_SLEEP_NS = 20000000,
    CHORES_EVERY_NS = 5000000,
    BUSY_WORDS = 4096 /* a round that read this much is followed by another at once */
};

/* Leaves only standard error. The program's other descriptors must close when it closes them. */
static void stand_apart(void)
{
    DIR *open_files = opendir("/proc/self/fd");
    for (const struct dirent *entry; open_files && (entry = readdir(open_files));) {
        int fd = (int)strtol(entry->d_name, NULL, 10);
        if (fd > STDERR_FILENO && fd != dirfd(open_files))
            close(fd);
    }
    if (open_files)
        closedir(open_files);
    int nowhere = open("/dev/null", O_RDWR);
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fd != STDERR_FILENO || fcntl(fd, F_GETFD) < 0)
            dup2(nowhere, fd);
    if (chdir("/"))
        return;
}

static void prepare_process(void)
{
    /* Signals arrive blocked, and stay so: a job's SIGTERM is for the program, and we follow it. */
    (void)signal(SIGCHLD, SIG_IGN);
    stand_apart();
}

/* The launcher has checked them. */
static void read_options(void)
{
    const char *joined = getenv(MM_OPTIONS_VARIABLE), *error;
    static mm_text words; /* the options point into it */
    mm_text_add_string(&words, joined ? joined : "");
    mm_text_string(&words);
    char *rest = words.items;
    mm_run.options = mm_default_options(MM_TIME_MS);
    for (const char *word; (word = strsep(&rest, MM_OPTION_SEPARATOR));)
        if (mm_equal(word, "-q"))
            mm_program.is_quiet = true;
        else
            mm_options_parse(&mm_run.options, word, &error);
}

static void start_recording(void)
{
    mm_process *process = &mm_program.process;
    process->engine = "native";
    mm_identify_program(MM_ORIGIN_EXEC);
    mm_program_meet();
    if (!mm_profile_open())
        mm_leave();
    if (mm_is_first_process(mm_program.run, process->pid) && !mm_profile_follows_another())
        process->origin = MM_ORIGIN_START;
    mm_recorder_start(process);
    mm_announce_running();
}

/* What needs a timer. Each step is read before the events and applied after them. */
static void do_chores(void)
{
    mm_control *control = mm_program.control;
    mm_reading reading = mm_clocks_read();
    bool is_gone = mm_program_is_gone();
    int caller = mm_listener_accept();
    mm_rings_drain();
    if (control != mm_program.control) {
        close(caller); /* we are now a child's helper, and all that was the parent's */
        return;
    }
    if (is_gone)
        mm_finish_after_program();
    if (!mm_is_between_programs()) {
        mm_clocks_apply(reading);
        mm_journal_tick();
    }
    if (caller >= 0)
        mm_listener_serve(caller);
    mm_program_follow_stderr();
    MM_STORE(control->has_file, mm_profile_full_path() != NULL);
}

static _Noreturn void serve(void)
{
    for (uint64_t sleep_ns = SHORTEST_SLEEP_NS, chores_ns = 0;;) {
        uint32_t bell = MM_LOAD(mm_program.control->bell), pid = mm_program.process.pid;
        mm_program_awaits_answers = false;
        uint64_t words = mm_rings_drain(), now_ns = mm_clock_ns(MM_CLOCK_WALL);
        if (now_ns - chores_ns > CHORES_EVERY_NS) {
            chores_ns = now_ns;
            do_chores();
        }
        sleep_ns = words ? SHORTEST_SLEEP_NS : mm_min(2 * sleep_ns, LONGEST_SLEEP_NS);
        if (sleep_ns == LONGEST_SLEEP_NS && !mm_is_between_programs())
            mm_journal_before_waiting();
        if (words < BUSY_WORDS && pid == mm_program.process.pid)
            mm_await_bump(&mm_program.control->bell, &mm_program.control->helper_sleeps, bell,
                          mm_program_awaits_answers ? MM_SHORT_SPIN : 0, sleep_ns);
    }
}

int main(int count, char **arguments)
{
    mm_program.run = getenv(MM_RUN_VARIABLE);
    if (count != 2 || !mm_program.run || !mm_attach((int)strtol(arguments[1], NULL, 10))) {
        mm_say(MM_HELPER_FILE " is started by the recorder; run memmark instead");
        return 2;
    }
    prepare_process();
    read_options();
    start_recording();
    serve();
}
