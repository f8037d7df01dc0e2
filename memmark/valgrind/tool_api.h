/* Valgrind's tool interface, and the few private parts of its core that configure checks for. */
#ifndef MM_TOOL_API_H
#define MM_TOOL_API_H

/* The others need this one first. */
#include "pub_tool_basics.h"

#include "pub_tool_aspacemgr.h"
#include "pub_tool_debuginfo.h"
#include "pub_tool_libcassert.h"
#include "pub_tool_libcbase.h"
#include "pub_tool_libcprint.h"
#include "pub_tool_libcproc.h"
#include "pub_tool_machine.h"
#include "pub_tool_mallocfree.h"
#include "pub_tool_options.h"
#include "pub_tool_threadstate.h"
#include "pub_tool_tooliface.h"
#include "pub_tool_vki.h"

/* Moves a descriptor to where the program can neither see nor close it. */
extern Int VG_(safe_fd)(Int fd);

/* The public one may be called only during a client request. */
extern void VG_(discard_translations)(Addr start, ULong size, const HChar *who);

/* Reading debug information leaves megabytes of this arena free but resident. */
extern void *ML_(dinfo_zalloc)(const HChar *user, SizeT size);
extern void ML_(dinfo_free)(void *memory);

/* The core turns this on only for tools that it knows by name. */
extern Bool VG_(clo_read_inline_info);

/* The public interface gives only one of a function's names. */
typedef struct {
    Addr main;
} SymAVMAs;
extern Int VG_(DebugInfo_syms_howmany)(const DebugInfo *info);
extern void VG_(DebugInfo_syms_getidx)(const DebugInfo *info, Int index, SymAVMAs *address,
                                       UInt *size, const HChar **name, const HChar ***other_names,
                                       Bool *is_text, Bool *is_ifunc, Bool *is_global);

#endif
