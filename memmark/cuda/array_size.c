#include "cuda/array_size.h"

#include <stdbool.h>

typedef struct {
    uint8_t first, last; /* values of CUarray_format */
    uint8_t bits;
    enum { PER_CHANNEL, PER_ELEMENT, PER_BLOCK_OF_4X4 } unit;
} format_size;

static const format_size format_sizes[] = {
    {0x01, 0x01, 8, PER_CHANNEL},        /* UNSIGNED_INT8 */
    {0x02, 0x02, 16, PER_CHANNEL},       /* UNSIGNED_INT16 */
    {0x03, 0x03, 32, PER_CHANNEL},       /* UNSIGNED_INT32 */
    {0x08, 0x08, 8, PER_CHANNEL},        /* SIGNED_INT8 */
    {0x09, 0x09, 16, PER_CHANNEL},       /* SIGNED_INT16 */
    {0x0a, 0x0a, 32, PER_CHANNEL},       /* SIGNED_INT32 */
    {0x10, 0x10, 16, PER_CHANNEL},       /* HALF */
    {0x20, 0x20, 32, PER_CHANNEL},       /* FLOAT */
    {0x50, 0x50, 32, PER_ELEMENT},       /* UNORM_INT_101010_2 */
    {0x91, 0x92, 64, PER_BLOCK_OF_4X4},  /* BC1 */
    {0x93, 0x96, 128, PER_BLOCK_OF_4X4}, /* BC2, BC3 */
    {0x97, 0x98, 64, PER_BLOCK_OF_4X4},  /* BC4 */
    {0x99, 0x9e, 128, PER_BLOCK_OF_4X4}, /* BC5, BC6H, BC7 */
    {0x9f, 0xa1, 24, PER_ELEMENT},       /* P010, P016 */
    {0xa2, 0xa2, 16, PER_ELEMENT},       /* NV16 */
    {0xa3, 0xa4, 32, PER_ELEMENT},       /* P210, P216 */
    {0xa5, 0xa5, 16, PER_ELEMENT},       /* YUY2 */
    {0xa6, 0xa9, 32, PER_ELEMENT},       /* Y210, Y216, AYUV, Y410 */
    {0xb0, 0xb0, 12, PER_ELEMENT},       /* NV12 */
    {0xb1, 0xb1, 64, PER_ELEMENT},       /* Y416 */
    {0xb2, 0xb2, 24, PER_ELEMENT},       /* Y444_PLANAR8 */
    {0xb3, 0xb3, 48, PER_ELEMENT},       /* Y444_PLANAR10 */
    {0xb4, 0xb4, 24, PER_ELEMENT},       /* YUV444_8bit_SemiPlanar */
    {0xb5, 0xb5, 48, PER_ELEMENT},       /* YUV444_16bit_SemiPlanar */
    {0xc0, 0xc2, 8, PER_CHANNEL},        /* UNORM_INT8 */
    {0xc3, 0xc5, 16, PER_CHANNEL},       /* UNORM_INT16 */
    {0xc6, 0xc8, 8, PER_CHANNEL},        /* SNORM_INT8 */
    {0xc9, 0xcb, 16, PER_CHANNEL},       /* SNORM_INT16 */
};

static format_size size_of_format(unsigned format)
{
    for (size_t i = 0; i < sizeof format_sizes / sizeof *format_sizes; i++)
        if (format >= format_sizes[i].first && format <= format_sizes[i].last)
            return format_sizes[i];
    return (format_size){.bits = 8, .unit = PER_CHANNEL};
}

static uint64_t at_least_one(uint64_t extent) { return extent ? extent : 1; }

uint64_t mm_cuda_array_bytes(const mm_cuda_array *array, unsigned levels)
{
    if (array->flags & (MM_CUDA_ARRAY3D_SPARSE | MM_CUDA_ARRAY3D_DEFERRED_MAPPING))
        return 0;
    format_size size = size_of_format(array->format);
    uint64_t unit_bits = size.unit == PER_CHANNEL ? size.bits * array->channels : size.bits;
    uint64_t edge = size.unit == PER_BLOCK_OF_4X4 ? 4 : 1;
    bool layered = array->flags & (MM_CUDA_ARRAY3D_LAYERED | MM_CUDA_ARRAY3D_CUBEMAP);
    uint64_t layers = layered ? at_least_one(array->depth) : 1;
    uint64_t width = array->width, height = array->height, depth = layered ? 0 : array->depth;

    uint64_t units = 0;
    for (uint64_t left = at_least_one(levels); left && (width | height | depth); left--) {
        units += (at_least_one(width) + edge - 1) / edge *
                 ((at_least_one(height) + edge - 1) / edge) * at_least_one(depth);
        width /= 2;
        height /= 2;
        depth /= 2;
    }
    return (units * layers * unit_bits + 7) / 8;
}
