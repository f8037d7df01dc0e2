#include "cuda/objects.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static uintptr_t dynamic_value(const struct dl_phdr_info *object, ElfW(Sxword) tag)
{
    for (int i = 0; i < object->dlpi_phnum; i++) {
        if (object->dlpi_phdr[i].p_type != PT_DYNAMIC)
            continue;
        const ElfW(Dyn) *entry = (const void *)(object->dlpi_addr + object->dlpi_phdr[i].p_vaddr);
        for (; entry->d_tag != DT_NULL; entry++)
            if (entry->d_tag == tag)
                return entry->d_un.d_val;
    }
    return 0;
}

/* The loader adds the load address in place, unless the section is read-only. */
static const void *dynamic_table(const struct dl_phdr_info *object, ElfW(Sxword) tag)
{
    uintptr_t address = dynamic_value(object, tag);
    if (address && !mm_cuda_object_segment(object, PT_LOAD, address))
        address += object->dlpi_addr;
    return (const void *)address;
}

bool mm_cuda_object_is(const struct dl_phdr_info *object, const char *prefix)
{
    uintptr_t soname = dynamic_value(object, DT_SONAME);
    const char *strings = dynamic_table(object, DT_STRTAB);
    return soname && strings && strncmp(strings + soname, prefix, strlen(prefix)) == 0;
}

const ElfW(Phdr) *
    mm_cuda_object_segment(const struct dl_phdr_info *object, unsigned type, uintptr_t address)
{
    for (int i = 0; i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        if (segment->p_type == type &&
            address - (object->dlpi_addr + segment->p_vaddr) < segment->p_memsz)
            return segment;
    }
    return NULL;
}

typedef struct {
    uintptr_t address;
    struct dl_phdr_info *found;
} search;

static int holds_address(struct dl_phdr_info *object, size_t size, void *argument)
{
    search *wanted = argument;
    if (!mm_cuda_object_segment(object, PT_LOAD, wanted->address))
        return 0;
    memcpy(wanted->found, object, size < sizeof *object ? size : sizeof *object);
    return 1;
}

bool mm_cuda_object_at(uintptr_t address, struct dl_phdr_info *object)
{
    return dl_iterate_phdr(holds_address, &(search){address, object});
}

/* Only the hash tables tell where the symbols end. */
static uint32_t symbol_count(const struct dl_phdr_info *object)
{
    const uint32_t *hash = dynamic_table(object, DT_HASH);
    if (hash)
        return hash[1];
    hash = dynamic_table(object, DT_GNU_HASH);
    if (!hash)
        return 0;
    const uint32_t *buckets = (const uint32_t *)((const ElfW(Addr) *)&hash[4] + hash[2]);
    const uint32_t *chains = buckets + hash[0] - hash[1];
    uint32_t last = 0;
    for (uint32_t i = 0; i < hash[0]; i++)
        last = buckets[i] > last ? buckets[i] : last;
    while (last && !(chains[last] & 1))
        last++;
    return last + 1;
}

void *mm_cuda_object_export(const struct dl_phdr_info *object, const char *name)
{
    const ElfW(Sym) *symbols = dynamic_table(object, DT_SYMTAB);
    const char *strings = dynamic_table(object, DT_STRTAB);
    for (uint32_t i = symbols && strings ? symbol_count(object) : 0; i-- > 0;)
        if (symbols[i].st_shndx != SHN_UNDEF && strcmp(strings + symbols[i].st_name, name) == 0)
            return (void *)(object->dlpi_addr + symbols[i].st_value);
    return NULL;
}

static void write_slot(const struct dl_phdr_info *object, uintptr_t slot, void *value)
{
    uintptr_t page_bytes = (uintptr_t)getpagesize();
    uintptr_t page = slot & -page_bytes;
    /* The loader protects only those pages whose end lies in the segment. */
    bool read_only = mm_cuda_object_segment(object, PT_GNU_RELRO, page + page_bytes - 1);
    if (read_only && mprotect((void *)page, page_bytes, PROT_READ | PROT_WRITE) != 0)
        return;
    *(void **)slot = value;
    if (read_only)
        mprotect((void *)page, page_bytes, PROT_READ);
}

void mm_cuda_object_rebind(const struct dl_phdr_info *object, const char *name, void *hook)
{
    const ElfW(Sym) *symbols = dynamic_table(object, DT_SYMTAB);
    const char *strings = dynamic_table(object, DT_STRTAB);
    const ElfW(Rela) *calls = dynamic_table(object, DT_JMPREL);
    if (!symbols || !strings || !calls)
        return;
    for (size_t i = 0; i < dynamic_value(object, DT_PLTRELSZ) / sizeof *calls; i++)
        if (strcmp(strings + symbols[ELF64_R_SYM(calls[i].r_info)].st_name, name) == 0)
            write_slot(object, object->dlpi_addr + calls[i].r_offset, hook);
}
