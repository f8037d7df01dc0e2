#include "objects.h"

#include <elf.h>

#include "core/frames.h"
#include "core/map.h"
#include "tool_api.h"
#include "unwind/unwinder.h"

mm_object mm_shim;
static MM_VECTOR(mm_object) objects;
static mm_map allocators = MM_MAP_OF(1);
static bool any_allocator_found;

typedef void symbol_visitor(mm_addr address, const char *name);

static void visit_functions(const DebugInfo *info, symbol_visitor *visit)
{
    for (Int i = 0, count = VG_(DebugInfo_syms_howmany)(info); i < count; i++) {
        SymAVMAs address;
        const HChar *name, **others;
        Bool is_text, is_ifunc;
        VG_(DebugInfo_syms_getidx)
        (info, i, &address, NULL, &name, &others, &is_text, &is_ifunc, NULL);
        if (!is_text || is_ifunc)
            continue;
        visit(address.main, name);
        for (; others && *others; others++)
            visit(address.main, *others);
    }
}

static bool defines_malloc, holds_glibc;

static void look_for_malloc(mm_addr address, const char *name)
{
    (void)address;
    defines_malloc |= mm_is_malloc(name);
    holds_glibc |= mm_equal(name, "_int_malloc");
}

static void watch(mm_addr address, const char *name)
{
    /* Beside glibc's malloc, an operator new is libstdc++'s or the program's own. Neither is an
       allocator: what they take from malloc is counted there. */
    const mm_signature *signature = mm_allocator_named(name);
    if (signature && !(holds_glibc && mm_after(name, "_Z")))
        *mm_map_at(&allocators, address) = (uintptr_t)signature;
}

static mm_object_role examine_symbols(const DebugInfo *info)
{
    const char *soname = VG_(DebugInfo_get_soname)(info);
    if (mm_after(soname, "ld-linux"))
        return MM_OBJECT_LOADER;
    if (mm_after(mm_base_name(VG_(DebugInfo_get_filename)(info)), "vgpreload_memmark"))
        return MM_OBJECT_SHIM;
    defines_malloc = holds_glibc = false;
    visit_functions(info, look_for_malloc);
    if (defines_malloc) {
        any_allocator_found = true;
        visit_functions(info, watch);
    }
    if (mm_after(soname, "libc.so") || mm_after(soname, "libpthread.so"))
        return MM_OBJECT_LIBC;
    if (holds_glibc)
        return MM_OBJECT_WITH_LIBC;
    return defines_malloc && !mm_equal(soname, "NONE") ? MM_OBJECT_ALLOCATOR : MM_OBJECT_PLAIN;
}

static bool is_same_file(const NSegment *a, const NSegment *b)
{
    return a && a->kind == SkFileC && a->dev == b->dev && a->ino == b->ino;
}

static mm_eh_frame find_eh_frame(const NSegment *code, mm_addr bias)
{
    const NSegment *at = code;
    while (is_same_file(at, code) && at->offset > 0) {
        const NSegment *before = VG_(am_find_nsegment)(at->start - 1);
        at = is_same_file(before, code) ? before : VG_(am_find_nsegment)(at->start - at->offset);
    }
    if (!is_same_file(at, code) || !at->hasR)
        return (mm_eh_frame){0};
    const Elf64_Ehdr *header = (const Elf64_Ehdr *)at->start;
    mm_addr table = at->start + header->e_phoff;
    if (!VG_(am_is_valid_for_client)(table, header->e_phnum * sizeof(Elf64_Phdr), VKI_PROT_READ))
        return (mm_eh_frame){0};
    return mm_eh_frame_of((const void *)table, header->e_phnum, bias);
}

static mm_object examine(const NSegment *code)
{
    mm_object object = {.start = code->start, .end = code->end + 1};
    const DebugInfo *info = NULL;
    while ((info = VG_(next_DebugInfo)(info))) {
        Addr text = VG_(DebugInfo_get_text_avma)(info);
        if (text < object.end && text + VG_(DebugInfo_get_text_size)(info) > object.start) {
            object.eh_frame = find_eh_frame(code, (mm_addr)VG_(DebugInfo_get_text_bias)(info));
            object.role = examine_symbols(info);
            object.eh_frame.is_loaders = object.role == MM_OBJECT_LOADER;
            break;
        }
    }
    if (object.role == MM_OBJECT_SHIM)
        mm_shim = object;
    return object;
}

mm_object mm_object_at(mm_addr pc)
{
    static uint32_t last;
    for (uint32_t tried = 0; tried < objects.count; tried++, last++) {
        last %= objects.count;
        if (objects.items[last].start <= pc && pc < objects.items[last].end)
            return objects.items[last];
    }
    const NSegment *segment = VG_(am_find_nsegment)(pc);
    if (!segment || segment->kind != SkFileC || !segment->hasX)
        return (mm_object){0};
    mm_object object = examine(segment);
    MM_PUSH(objects, object);
    return object;
}

mm_eh_frame mm_host_eh_frame(mm_addr pc) { return mm_object_at(pc).eh_frame; }

const mm_signature *mm_allocator_at(mm_addr pc)
{
    const uint64_t *signature = mm_object_at(pc).end ? mm_map_find(&allocators, pc) : NULL;
    return signature ? (const mm_signature *)*signature : NULL;
}

bool mm_any_allocator_found(void) { return any_allocator_found; }

static void forget(mm_object object)
{
    mm_frames_unload(object.start, object.end);
    mm_unwind_forget();
    for (size_t index = 0; index < mm_map_slots(&allocators); index++) {
        const uint64_t *slot = mm_map_slot(&allocators, index);
        while (*slot >= object.start && *slot < object.end)
            mm_map_remove(&allocators, slot + 1);
    }
}

void mm_objects_unmap(mm_addr start, mm_addr end)
{
    for (uint32_t i = objects.count; i--;)
        if (objects.items[i].start < end && start < objects.items[i].end) {
            forget(objects.items[i]);
            objects.items[i] = objects.items[--objects.count];
        }
}
