#include "modules.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "debug_info.h"
#include "linux/identity.h"
#include "program.h"
#include "symbols.h"

/* A file is read once, however often it is loaded. Addresses in it are the file's own. */
typedef struct {
    char *path;
    struct stat identity;
    int fd; /* until it is read */
    Dwfl_Module *module;
    mm_symbols symbols;
    mm_debug_info debug_info;
} object_file;

typedef struct {
    mm_addr start, end, bias;
    object_file *file;
} module;

static MM_VECTOR(object_file *) files;
static MM_VECTOR(module) modules;

/* The kernel's path for what is mapped at `start`, or NULL. */
static char *mapped_path(mm_addr start)
{
    FILE *maps = fopen(mm_proc_path("maps"), "re");
    char *line = NULL, *path = NULL, *rest;
    for (size_t size = 0; maps && getline(&line, &size, maps) > 0;)
        if (strtoull(line, &rest, 16) <= start && start < strtoull(rest + 1, NULL, 16)) {
            const char *slash = strchr(line, '/');
            path = slash ? strndup(slash, strlen(slash) - 1) : NULL;
            break;
        }
    /* The one byte that the kernel escapes. */
    for (char *at = path; at && (at = strstr(at, "\\012")); memmove(at, at + 3, strlen(at + 3) + 1))
        *at++ = '\n';
    free(line);
    if (maps)
        (void)fclose(maps);
    return path;
}

static bool is_same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino && a->st_size == b->st_size &&
           a->st_mtim.tv_sec == b->st_mtim.tv_sec && a->st_mtim.tv_nsec == b->st_mtim.tv_nsec;
}

static object_file *file_at(char *path)
{
    object_file opened = {.path = path, .fd = open(path, O_RDONLY)};
    fstat(opened.fd, &opened.identity);
    for (uint32_t i = 0; i < files.count; i++)
        if (is_same_file(&files.items[i]->identity, &opened.identity) &&
            mm_equal(files.items[i]->path, path)) {
            close(opened.fd);
            free(path);
            return files.items[i];
        }
    object_file *file = memcpy(mm_permanent(sizeof opened), &opened, sizeof opened);
    MM_PUSH(files, file);
    return file;
}

void mm_module_add(mm_addr start, mm_addr end, mm_addr bias, const char *name)
{
    /* Under /proc, "self" would be us. */
    char *path = *name == '/' && !mm_after(name, "/proc/") ? realpath(name, NULL) : NULL;
    if (path || (path = mapped_path(start)))
        MM_PUSH(modules, (module){start, end, bias, file_at(path)});
}

void mm_module_remove(mm_addr start)
{
    for (uint32_t i = 0; i < modules.count; i++)
        if (modules.items[i].start == start)
            modules.items[i] = modules.items[--modules.count];
}

/* Inflating the C library's debug file would be most of the time of each command in a script. */
static bool is_too_costly(const object_file *file)
{
    const char *name = mm_base_name(file->path);
    return (mm_after(name, "libc.so") || mm_after(name, "ld-linux")) &&
           !mm_is_first_process(mm_program.run, mm_program.process.pid);
}

static void read_file(object_file *file)
{
    static const Dwfl_Callbacks callbacks = {.find_elf = dwfl_build_id_find_elf,
                                             .find_debuginfo = dwfl_standard_find_debuginfo,
                                             .section_address = dwfl_offline_section_address};
    /* libdw would download what is missing, and the program's exit would wait for that. */
    unsetenv("DEBUGINFOD_URLS");
    Dwfl *session = dwfl_begin(&callbacks);
    file->module = dwfl_report_elf(session, file->path, file->path, file->fd, 0, true);
    file->fd = -1;
    dwfl_report_end(session, NULL, NULL);
    if (file->module) {
        mm_symbols_read(&file->symbols, file->module);
        if (!is_too_costly(file))
            mm_debug_info_read(&file->debug_info, file->module);
    }
}

void mm_host_describe(mm_addr pc, mm_location_sink *sink)
{
    /* The innermost, since one can lie in a gap of another. */
    const module *found = NULL;
    for (const module *at = modules.items; at < modules.items + modules.count; at++)
        if (pc >= at->start && pc < at->end && (!found || at->start > found->start))
            found = at;
    if (!found) {
        sink(NULL, NULL, NULL, 0);
        return;
    }
    object_file *file = found->file;
    if (file->fd >= 0)
        read_file(file);
    mm_debug_info_describe(&file->debug_info, pc - found->bias, file->path,
                           mm_symbol_at(&file->symbols, pc - found->bias), sink);
}
