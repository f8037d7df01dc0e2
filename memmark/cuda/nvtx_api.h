/* The part of NVTX's binary interface that the shim relies on, so that it builds with no toolkit.
 */
#ifndef MM_CUDA_NVTX_API_H
#define MM_CUDA_NVTX_API_H

#include <stddef.h>
#include <stdint.h>

enum { MM_NVTX_CALLBACKS_TABLE = 1 };
enum { MM_NVTX_CORE = 1, MM_NVTX_CORE2 = 5 };
enum { MM_NVTX_NARROW = 1, MM_NVTX_WIDE = 2, MM_NVTX_REGISTERED = 3 };

/* NvtxExportTableCallbacks. Each of a module's slots points at one of NVTX's function pointers. */
typedef struct {
    size_t size;
    int (*get_slots)(int module, void ****slots, unsigned *count);
} mm_nvtx_callbacks;

typedef const mm_nvtx_callbacks *mm_nvtx_get_table(uint32_t table);

/* nvtxEventAttributes_t */
typedef struct {
    uint16_t version, size;
    uint32_t category, colour_type, colour, payload_type, reserved;
    uint64_t payload;
    int32_t message_type;
    const void *message;
} mm_nvtx_event;

#endif
