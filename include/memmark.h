/* SPDX-License-Identifier: MIT
   Markers, regions and named spaces for the memmark heap profiler.

   There is nothing to link. With no recorder present a macro evaluates its arguments and tests one
   word; with -DNVALGRIND it does neither, though STATS still gives zeros. Every macro is
   thread-safe and keeps errno. */
#ifndef VALGRIND_MEMMARK_H
#define VALGRIND_MEMMARK_H

#include <errno.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#pragma GCC diagnostic push
#ifdef __cplusplus
#pragma GCC diagnostic ignored "-Wold-style-cast" /* in valgrind.h */
#endif
#include <valgrind/valgrind.h>

/* Labels and names are cut to this many bytes, with a note in the report. */
#define MEMMARK_MAX_LABEL 4096

/* The heap's figures, in requested bytes. New members are only ever added at the end. */
struct memmark_stats {
    uint64_t live_bytes;
    uint64_t peak_bytes;
    uint64_t allocated_bytes;
    uint64_t allocations;
    uint64_t live_blocks;
    uint64_t freed_bytes;
};

/* What a program can ask of a recorder, with the arguments. Built programs hold these numbers, so
   they never change. */
enum memmark_request {
    MEMMARK_REQUEST_HELLO = VG_USERREQ_TOOL_BASE('M', 'M'), /* answered with 1 */
    MEMMARK_REQUEST_MARK,        /* label, the printf format that made it or 0 */
    MEMMARK_REQUEST_BEGIN,       /* name */
    MEMMARK_REQUEST_END,         /* name */
    MEMMARK_REQUEST_STATS,       /* struct memmark_stats *, its size */
    MEMMARK_REQUEST_ALLOC,       /* space, address, size */
    MEMMARK_REQUEST_FREE,        /* space, address */
    MEMMARK_REQUEST_FREE_ALL,    /* space */
    MEMMARK_REQUEST_RANGE_BEGIN, /* name, an id above 0: a region that need not nest */
    MEMMARK_REQUEST_RANGE_END    /* the id, from any thread */
};

/* sysconf() of this number is the address of the native recorder's memmark_recorder, or -1.
   Unlike a weak symbol or dlsym, that works in every kind of executable and allocates nothing. */
#define MEMMARK_SYSCONF_RECORDER 0x4d4d5243

/* `caller` is a return address: the recorded call stack starts there. */
typedef void (*memmark_recorder)(uintptr_t request, uintptr_t first, uintptr_t second,
                                 uintptr_t third, uintptr_t caller);

/* Names that end in an underscore are not for programs to use. */
#ifdef __cplusplus
#define MEMMARK_WORD_(pointer) reinterpret_cast<uintptr_t>(pointer)
#define MEMMARK_AS_(type, word) reinterpret_cast<type>(word)
#define MEMMARK_NUMBER_(number) static_cast<uintptr_t>(number)
#define MEMMARK_ADDRESS_(address) uintptr_t(address)
#else
#define MEMMARK_WORD_(pointer) ((uintptr_t)(pointer))
#define MEMMARK_AS_(type, word) ((type)(word))
#define MEMMARK_NUMBER_(number) ((uintptr_t)(number))
#define MEMMARK_ADDRESS_(address) ((uintptr_t)(address))
#endif
#define MEMMARK_INLINE_ static __inline__ __attribute__((__always_inline__, __unused__))

MEMMARK_INLINE_ uintptr_t memmark_text_(const char *text) { return MEMMARK_WORD_(text); }

MEMMARK_INLINE_ uintptr_t memmark_cleared_(struct memmark_stats *stats)
{
    __builtin_memset(stats, 0, sizeof *stats);
    return MEMMARK_WORD_(stats);
}

#ifdef NVALGRIND

/* Never called: they keep the arguments checked, and their variables used. */
MEMMARK_INLINE_ int memmark_words_(int request, uintptr_t first, uintptr_t second, uintptr_t third)
{
    return request && first && second && third;
}

static __inline__ __attribute__((__unused__, __format__(__printf__, 1, 2))) int
memmark_format_(const char *format, ...)
{
    return !format;
}

#define MEMMARK_SEND_(request, first, second, third) \
    ((void)(0 && memmark_words_(request, first, second, third)))
#define VALGRIND_MEMMARKF(...) ((void)(0 && memmark_format_(__VA_ARGS__)))
#define VALGRIND_MEMMARK_SCOPE(name) ((void)(0 && memmark_text_(name)))
#define VALGRIND_MEMMARK_STATS(stats) ((void)memmark_cleared_(stats))

#else

#ifdef __cplusplus
extern "C" {
#endif
extern long memmark_sysconf_(int) __asm__("sysconf") __attribute__((__visibility__("default")));
#ifdef __cplusplus
}
#endif

enum { MEMMARK_UNKNOWN_, MEMMARK_ABSENT_, MEMMARK_VALGRIND_ };

/* One of the three above, or the native recorder's address. */
static uintptr_t memmark_recorder_ __attribute__((__unused__));

MEMMARK_INLINE_ long memmark_absent_(void)
{
    return __builtin_expect(
        __atomic_load_n(&memmark_recorder_, __ATOMIC_RELAXED) == MEMMARK_ABSENT_, 1);
}

MEMMARK_INLINE_ uintptr_t memmark_ask_valgrind_(uintptr_t request, uintptr_t first,
                                                uintptr_t second, uintptr_t third, uintptr_t caller)
{
    return VALGRIND_DO_CLIENT_REQUEST_EXPR(0, request, first, second, third, caller, 0);
}

/* Sends a request whose call stack starts at `caller`. */
static __attribute__((__noinline__, __unused__)) void
memmark_send_from_(uintptr_t request, uintptr_t first, uintptr_t second, uintptr_t third,
                   uintptr_t caller)
{
    uintptr_t recorder = __atomic_load_n(&memmark_recorder_, __ATOMIC_RELAXED);
    if (recorder == MEMMARK_UNKNOWN_) {
        int saved_errno = errno;
        long native = memmark_sysconf_(MEMMARK_SYSCONF_RECORDER);
        errno = saved_errno;
        if (native != -1)
            recorder = MEMMARK_NUMBER_(native);
        else if (memmark_ask_valgrind_(MEMMARK_REQUEST_HELLO, 0, 0, 0, 0))
            recorder = MEMMARK_VALGRIND_;
        else
            recorder = MEMMARK_ABSENT_;
        __atomic_store_n(&memmark_recorder_, recorder, __ATOMIC_RELAXED);
    }
    if (recorder == MEMMARK_VALGRIND_)
        memmark_ask_valgrind_(request, first, second, third, caller);
    else if (recorder != MEMMARK_ABSENT_)
        MEMMARK_AS_(memmark_recorder, recorder)(request, first, second, third, caller);
}

static __attribute__((__noinline__, __unused__)) void
memmark_send_(uintptr_t request, uintptr_t first, uintptr_t second, uintptr_t third)
{
    memmark_send_from_(request, first, second, third, MEMMARK_WORD_(__builtin_return_address(0)));
}

static __attribute__((__noinline__, __unused__, __format__(__printf__, 1, 2))) void
memmark_markf_(const char *format, ...)
{
    if (!memmark_absent_()) {
        char label[MEMMARK_MAX_LABEL + 2]; /* one byte over, so that the recorder sees a cut */
        int saved_errno = errno;
        va_list arguments;
        label[0] = 0;
        va_start(arguments, format);
        if (format)
            __builtin_vsnprintf(label, sizeof label, format, arguments);
        va_end(arguments);
        errno = saved_errno;
        memmark_send_from_(MEMMARK_REQUEST_MARK, format ? memmark_text_(label) : 0,
                           memmark_text_(format), 0, MEMMARK_WORD_(__builtin_return_address(0)));
    }
}

/* Follows each call, since a tail call would drop the caller from the recorded stack. */
MEMMARK_INLINE_ void memmark_stay_(void) { __asm__ __volatile__(""); }

MEMMARK_INLINE_ void memmark_if_present_(uintptr_t request, uintptr_t first, uintptr_t second,
                                         uintptr_t third)
{
    if (!memmark_absent_()) {
        memmark_send_(request, first, second, third);
        memmark_stay_();
    }
}

#define MEMMARK_SEND_(request, first, second, third) \
    memmark_if_present_(request, first, second, third)

/* A scope ends by the address of its variable: its name may be gone by then. */
MEMMARK_INLINE_ char memmark_begin_scope_(const char *name, uintptr_t id)
{
    MEMMARK_SEND_(MEMMARK_REQUEST_RANGE_BEGIN, memmark_text_(name), id, 0);
    return 0;
}

MEMMARK_INLINE_ void memmark_end_scope_(const char *scope)
{
    MEMMARK_SEND_(MEMMARK_REQUEST_RANGE_END, memmark_text_(scope), 0, 0);
}

#define MEMMARK_SCOPE_IN_(variable, name)                                        \
    char variable __attribute__((__cleanup__(memmark_end_scope_), __unused__)) = \
        memmark_begin_scope_(name, MEMMARK_WORD_(&variable))
#define MEMMARK_PASTE_(left, right) left##right
#define MEMMARK_SCOPE_NUMBERED_(number, name) \
    MEMMARK_SCOPE_IN_(MEMMARK_PASTE_(memmark_scope_, number), name)

/* VALGRIND_MEMMARK with a printf-style label. */
#define VALGRIND_MEMMARKF(...) (memmark_markf_(__VA_ARGS__), memmark_stay_())

/* A region that ends with the enclosing block. */
#define VALGRIND_MEMMARK_SCOPE(name) MEMMARK_SCOPE_NUMBERED_(__COUNTER__, name)

/* Fills a struct memmark_stats, with zeros when no recorder is present. */
#define VALGRIND_MEMMARK_STATS(stats) \
    MEMMARK_SEND_(MEMMARK_REQUEST_STATS, memmark_cleared_(stats), sizeof(struct memmark_stats), 0)

#endif

#pragma GCC diagnostic pop

/* Takes a labelled, detailed snapshot now. */
#define VALGRIND_MEMMARK(label) MEMMARK_SEND_(MEMMARK_REQUEST_MARK, memmark_text_(label), 0, 0)

/* A region. Regions nest, per thread. */
#define VALGRIND_MEMMARK_BEGIN(name) MEMMARK_SEND_(MEMMARK_REQUEST_BEGIN, memmark_text_(name), 0, 0)
#define VALGRIND_MEMMARK_END(name) MEMMARK_SEND_(MEMMARK_REQUEST_END, memmark_text_(name), 0, 0)

/* Blocks in a named space: a pool, an arena, a device. The address is a pointer or an integer, and
   is never read. */
#define VALGRIND_MEMMARK_ALLOC(space, address, size)                                      \
    MEMMARK_SEND_(MEMMARK_REQUEST_ALLOC, memmark_text_(space), MEMMARK_ADDRESS_(address), \
                  MEMMARK_NUMBER_(size))
#define VALGRIND_MEMMARK_FREE(space, address) \
    MEMMARK_SEND_(MEMMARK_REQUEST_FREE, memmark_text_(space), MEMMARK_ADDRESS_(address), 0)
#define VALGRIND_MEMMARK_FREE_ALL(space) \
    MEMMARK_SEND_(MEMMARK_REQUEST_FREE_ALL, memmark_text_(space), 0, 0)

#endif
