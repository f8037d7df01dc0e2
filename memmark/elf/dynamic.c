#include "dynamic.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "linux/syscall.h"

const Elf64_Phdr *mm_loaded_segment(const mm_loaded *object, unsigned type, uintptr_t address)
{
    for (int i = 0; i < object->dlpi_phnum; i++) {
        const Elf64_Phdr *segment = &object->dlpi_phdr[i];
        if (segment->p_type == type &&
            address - (object->dlpi_addr + segment->p_vaddr) < segment->p_memsz)
            return segment;
    }
    return NULL;
}

typedef struct {
    uintptr_t address;
    mm_loaded *found;
} search;

static int holds_address(mm_loaded *object, size_t size, void *data)
{
    const search *wanted = data;
    if (!mm_loaded_segment(object, PT_LOAD, wanted->address))
        return 0;
    memcpy(wanted->found, object, mm_min(size, sizeof *object));
    return 1;
}

bool mm_loaded_at(uintptr_t address, mm_loaded *object)
{
    return dl_iterate_phdr(holds_address, &(search){address, object});
}

static uintptr_t value_of(const mm_loaded *object, Elf64_Sxword tag)
{
    for (int i = 0; i < object->dlpi_phnum; i++) {
        if (object->dlpi_phdr[i].p_type != PT_DYNAMIC)
            continue;
        const Elf64_Dyn *entry = (const void *)(object->dlpi_addr + object->dlpi_phdr[i].p_vaddr);
        for (; entry->d_tag != DT_NULL; entry++)
            if (entry->d_tag == tag)
                return entry->d_un.d_val;
    }
    return 0;
}

/* The loader adds the load address in place, unless the section is read-only. */
static void *table_of(const mm_loaded *object, Elf64_Sxword tag)
{
    uintptr_t address = value_of(object, tag);
    if (address && !mm_loaded_segment(object, PT_LOAD, address))
        address += object->dlpi_addr;
    return (void *)address;
}

bool mm_loaded_is(const mm_loaded *object, const char *prefix)
{
    uintptr_t soname = value_of(object, DT_SONAME);
    const char *strings = table_of(object, DT_STRTAB);
    return soname && strings && mm_after(strings + soname, prefix);
}

/* The symbols that may have that name: one chain of the GNU hash table, or else all. */
static void candidates(const mm_loaded *object, const char *name, uint32_t *first, uint32_t *end)
{
    enum { BUCKETS, FIRST_HASHED, BLOOM_WORDS, HEADER_WORDS = 4, SYSV_SYMBOLS = 1 };
    const uint32_t *table = table_of(object, DT_GNU_HASH);
    *first = *end = 0;
    if (!table || !table[BUCKETS]) {
        table = table_of(object, DT_HASH);
        *end = table ? table[SYSV_SYMBOLS] : 0;
        return;
    }
    uint32_t hash = 5381;
    for (; *name; name++)
        hash = hash * 33 + (unsigned char)*name;
    const uint32_t *buckets = table + HEADER_WORDS + (size_t)table[BLOOM_WORDS] * 2;
    const uint32_t *chains = buckets + table[BUCKETS];
    *first = *end = buckets[hash % table[BUCKETS]];
    while (*first && !(chains[(*end)++ - table[FIRST_HASHED]] & 1))
        continue;
}

Elf64_Sym *mm_loaded_symbol(const mm_loaded *object, const char *name, const Elf64_Sym *previous)
{
    Elf64_Sym *symbols = table_of(object, DT_SYMTAB);
    const char *strings = table_of(object, DT_STRTAB);
    uint32_t index, end;
    candidates(object, name, &index, &end);
    for (index = previous ? (uint32_t)(previous - symbols) + 1 : index; index < end; index++)
        if (symbols[index].st_shndx != SHN_UNDEF &&
            mm_equal(strings + symbols[index].st_name, name))
            return &symbols[index];
    return NULL;
}

void *mm_loaded_export(const mm_loaded *object, const char *name)
{
    const Elf64_Sym *symbol = mm_loaded_symbol(object, name, NULL);
    return symbol ? (void *)(object->dlpi_addr + symbol->st_value) : NULL;
}

void mm_loaded_imports(const mm_loaded *object, mm_import_visitor *visit, void *data)
{
    static const Elf64_Sxword tables[][2] = {{DT_JMPREL, DT_PLTRELSZ}, {DT_RELA, DT_RELASZ}};
    const Elf64_Sym *symbols = table_of(object, DT_SYMTAB);
    const char *strings = table_of(object, DT_STRTAB);
    for (size_t which = 0; which < MM_COUNT(tables); which++) {
        const Elf64_Rela *entries = table_of(object, tables[which][0]);
        size_t count = entries ? value_of(object, tables[which][1]) / sizeof *entries : 0;
        /* Those that name no symbol come first, and are most of a large library's. */
        size_t first = tables[which][0] == DT_RELA ? value_of(object, DT_RELACOUNT) : 0;
        for (size_t i = first; i < count; i++)
            if (ELF64_R_SYM(entries[i].r_info) && entries[i].r_offset % sizeof(void *) == 0)
                visit(object, strings + symbols[ELF64_R_SYM(entries[i].r_info)].st_name,
                      (void **)(object->dlpi_addr + entries[i].r_offset), data);
    }
}

bool mm_loaded_patch(const mm_loaded *object, void *word, uintptr_t value, bool relocated)
{
    uintptr_t page_size = (uintptr_t)getpagesize(), page = (uintptr_t)word & -page_size;
    uint32_t flags = mm_loaded_segment(object, PT_LOAD, (uintptr_t)word)->p_flags;
    /* The loader protects only those pages whose end lies in the RELRO segment. */
    bool writable = flags & PF_W &&
                    !(relocated && mm_loaded_segment(object, PT_GNU_RELRO, page + page_size - 1));
    int protection = PROT_READ | (flags & PF_X ? PROT_EXEC : 0);
    if (!writable && MM_SYSCALL(__NR_mprotect, page, page_size, protection | PROT_WRITE))
        return false;
    *(uintptr_t *)word = value;
    if (!writable)
        MM_SYSCALL(__NR_mprotect, page, page_size, protection);
    return true;
}
