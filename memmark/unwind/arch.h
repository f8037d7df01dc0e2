/* What unwinding needs to know of the processor. */
#ifndef MM_UNWIND_ARCH_H
#define MM_UNWIND_ARCH_H

#if defined(__x86_64__)
#include "x86_64.h"
#elif defined(__aarch64__)
#include "aarch64.h"
#else
#error "memmark supports x86-64 and AArch64"
#endif

#endif
