/* Preloaded into a real program, it takes each malloc's stack with the fast unwinder and with
   libunwind, and at exit prints: equal, different, remembered, left to the general unwinder. */
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define UNW_LOCAL_ONLY
#include <libunwind.h>

#include "unwind/arch.h"
#include "unwind/unwinder.h"

enum { DEPTH = 40 };

void *__libc_malloc(size_t size);

typedef struct {
    mm_addr pcs[DEPTH];
    unsigned count;
} trace;

static mm_unwinder *unwinder;
static trace remembered[MM_MEMOS];
static unsigned long equal, different, recalled, stuck;
static int report;

typedef struct {
    mm_addr pc;
    mm_eh_frame found;
} search;

static int look_in(struct dl_phdr_info *object, size_t size, void *data)
{
    search *wanted = data;
    (void)size;
    for (const Elf64_Phdr *at = object->dlpi_phdr; at < object->dlpi_phdr + object->dlpi_phnum;
         at++)
        if (at->p_type == PT_LOAD && wanted->pc - object->dlpi_addr - at->p_vaddr < at->p_memsz)
            wanted->found =
                mm_eh_frame_of(object->dlpi_phdr, object->dlpi_phnum, object->dlpi_addr);
    return 0;
}

mm_eh_frame mm_host_eh_frame(mm_addr pc)
{
    search wanted = {.pc = pc};
    dl_iterate_phdr(look_in, &wanted);
    return wanted.found;
}

static bool agrees(const trace *fast, mm_addr caller)
{
    void *general[DEPTH + 8];
    int count = unw_backtrace(general, DEPTH + 8), first = 0;
    while (first < count && (mm_addr)general[first] != caller)
        first++;
    if (fast->count != mm_min((unsigned)(count - first), DEPTH))
        return false;
    for (unsigned i = 0; i < fast->count; i++)
        if (fast->pcs[i] + 1 != (mm_addr)general[first + (int)i])
            return false;
    return true;
}

static void compare(mm_registers caller)
{
    trace walked;
    int memo = mm_unwind_recall(unwinder, caller);
    recalled += memo >= 0;
    if (memo < 0) {
        mm_walk walk = mm_unwind(unwinder, caller, UINTPTR_MAX, walked.pcs);
        walked.count = walk.count;
        if ((memo = walk.memo) < 0) {
            stuck++;
            return;
        }
        remembered[memo] = walked;
    }
    ++*(agrees(&remembered[memo], caller.return_address) ? &equal : &different);
}

void *malloc(size_t size)
{
    static bool busy;
    if (unwinder && !busy) {
        busy = true;
        compare((mm_registers){(mm_addr)__builtin_return_address(0), MM_CALLERS_SP(),
                               *(mm_addr *)__builtin_frame_address(0)});
        busy = false;
    }
    return __libc_malloc(size);
}

__attribute__((constructor)) static void start(void)
{
    report = dup(STDERR_FILENO);
    unwinder = mm_unwinder_init(calloc(1, mm_unwinder_size(DEPTH)), DEPTH);
}

__attribute__((destructor)) static void finish(void)
{
    dprintf(report, "%lu %lu %lu %lu\n", equal, different, recalled, stuck);
}
