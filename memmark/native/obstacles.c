#include "obstacles.h"

#include <elf.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "linux/readings.h"
#include "linux/syscall.h"

extern const Elf64_Ehdr __ehdr_start; // NOLINT(bugprone-reserved-identifier): the linker's name

typedef struct {
    const char *bytes;
    size_t size;
} image;

/* NULL when the file does not hold that much. */
static const void *part_of(image file, uint64_t offset, uint64_t size)
{
    return offset <= file.size && size <= file.size - offset ? file.bytes + offset : NULL;
}

static bool names(image strings, uint64_t offset, const char *prefix, size_t size)
{
    const char *name = part_of(strings, offset, size);
    return name && mm_same_bytes(name, prefix, size);
}

#define IS_NAMED(strings, offset, name) names(strings, offset, name, sizeof(name))

static mm_obstacle obstacle_in_symbols(image symbols, image strings)
{
    mm_obstacle found = MM_NO_OBSTACLE;
    const Elf64_Sym *symbol;
    for (size_t at = 0; (symbol = part_of(symbols, at, sizeof *symbol)); at += sizeof *symbol) {
        if (IS_NAMED(strings, symbol->st_name, "__asan_init") ||
            IS_NAMED(strings, symbol->st_name, "__tsan_init"))
            return MM_HAS_SANITIZER;
        if (symbol->st_shndx != SHN_UNDEF && IS_NAMED(strings, symbol->st_name, "malloc"))
            found = MM_HAS_OWN_MALLOC;
    }
    return found;
}

static image section_of(image file, const Elf64_Shdr *section)
{
    const char *bytes = part_of(file, section->sh_offset, section->sh_size);
    return (image){bytes, bytes ? section->sh_size : 0};
}

static mm_obstacle obstacle_in_image(image file, const char *path)
{
    const Elf64_Ehdr *header = part_of(file, 0, sizeof *header);
    if (!header || !mm_same_bytes(header->e_ident, ELFMAG, SELFMAG))
        return MM_NO_OBSTACLE;
    if (header->e_ident[EI_CLASS] != ELFCLASS64 || header->e_machine != __ehdr_start.e_machine)
        return MM_IS_FOREIGN;

    const Elf64_Phdr *segments = part_of(file, header->e_phoff, header->e_phnum * sizeof *segments);
    bool has_loader = mm_after(mm_base_name(path), "ld-linux");
    for (unsigned i = 0; segments && i < header->e_phnum; i++)
        has_loader |= segments[i].p_type == PT_INTERP;
    if (!has_loader)
        return MM_IS_STATIC;

    const Elf64_Shdr *sections = part_of(file, header->e_shoff, header->e_shnum * sizeof *sections);
    for (unsigned i = 0; sections && i < header->e_shnum; i++)
        if (sections[i].sh_type == SHT_DYNSYM && sections[i].sh_link < header->e_shnum)
            return obstacle_in_symbols(section_of(file, &sections[i]),
                                       section_of(file, &sections[sections[i].sh_link]));
    return MM_NO_OBSTACLE;
}

/* The loader ignores LD_PRELOAD for a program that gains privileges. */
static bool gains_privileges(const char *path, const struct stat *status)
{
    return (status->st_mode & S_ISUID && status->st_uid != getuid()) ||
           (status->st_mode & S_ISGID && status->st_mode & S_IXGRP && status->st_gid != getgid()) ||
           (getuid() && MM_SYSCALL(__NR_getxattr, path, "security.capability") > 0);
}

static mm_obstacle obstacle_in_file(const char *path)
{
    struct stat status;
    if (stat(path, &status) || !S_ISREG(status.st_mode))
        return MM_NO_OBSTACLE;
    if (gains_privileges(path, &status))
        return MM_IS_SETUID;
    long fd = mm_open_to_read(path);
    long bytes = MM_SYSCALL(__NR_mmap, 0, status.st_size, PROT_READ, MAP_PRIVATE, fd);
    MM_SYSCALL(__NR_close, fd);
    if (bytes < 0)
        return MM_NO_OBSTACLE;
    mm_obstacle found =
        obstacle_in_image((image){(const char *)bytes, (size_t)status.st_size}, path);
    MM_SYSCALL(__NR_munmap, bytes, status.st_size);
    return found;
}

mm_obstacle mm_obstacle_in(const char *path)
{
    char line[256];
    struct stat status;
    if (stat(path, &status) || !S_ISREG(status.st_mode) ||
        mm_read_file(path, line, sizeof line) < 2 || !mm_after(line, "#!"))
        return obstacle_in_file(path);
    char *interpreter = line + 2 + strspn(line + 2, " \t");
    interpreter[strcspn(interpreter, " \t\n")] = 0;
    /* A shell with its own malloc still hands the recorder on to the real program. */
    mm_obstacle found = obstacle_in_file(interpreter);
    return found == MM_HAS_OWN_MALLOC ? MM_NO_OBSTACLE : found;
}

bool mm_valgrind_overcomes(mm_obstacle obstacle)
{
    return obstacle != MM_IS_SETUID && obstacle != MM_IS_FOREIGN && obstacle != MM_HAS_SANITIZER;
}

const char *mm_obstacle_text(mm_obstacle obstacle)
{
    static const char *const texts[] = {
        [MM_IS_STATIC] = "is statically linked",
        [MM_IS_SETUID] = "is setuid or setgid, or has file capabilities",
        [MM_IS_FOREIGN] = "is built for another processor or word size",
        [MM_HAS_SANITIZER] = "is built with a sanitizer, which has its own malloc",
        [MM_HAS_OWN_MALLOC] = "has its own malloc linked in",
        [MM_HAS_NO_PRELOAD] = "was run by system or popen after LD_PRELOAD was removed",
        [MM_IS_IN_NEW_NAMESPACE] = "was forked into a new namespace and had not called exec"};
    return texts[obstacle];
}
