/* NVTX's wide and registered strings, as labels for the recorder. Thread-safe. */
#ifndef MM_CUDA_NVTX_TEXT_H
#define MM_CUDA_NVTX_TEXT_H

#include <valgrind/memmark.h>

/* Longer than the recorder's limit, so that it sees a cut and says so. */
typedef struct {
    char bytes[MEMMARK_MAX_LABEL + 8];
} mm_nvtx_label;

/* `wide` in UTF-8, whatever the locale. NULL stays NULL. */
const char *mm_nvtx_narrowed(const wchar_t *wide, mm_nvtx_label *label);

/* A copy that lasts, and is the same for equal texts. NULL for NULL, or when there is no memory. */
const char *mm_nvtx_interned(const char *text);

#endif
