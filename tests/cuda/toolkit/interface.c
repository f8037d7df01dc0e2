/* Compiles only if what the shim assumes of the driver and NVTX agrees with NVIDIA's headers. */
#define __CUDA_API_VERSION_INTERNAL /* declares every version of a function under its own name */
#include <cuda.h>
#include <nvtx3/nvToolsExt.h>

#include "cuda/driver_api.h"
#include "cuda/nvtx_api.h"

#define SAME_VALUE(ours, theirs) _Static_assert((int)(ours) == (int)(theirs), #theirs)
#define SAME_NAME(name) SAME_VALUE(MM_##name, name)
#define SAME_MEMBER(our_type, ours, their_type, theirs)                                \
    _Static_assert(offsetof(our_type, ours) == offsetof(their_type, theirs) &&         \
                       sizeof((our_type *)0)->ours == sizeof((their_type *)0)->theirs, \
                   #theirs)

#define IS_DECLARED(name, ...) _Static_assert(sizeof &name, #name);
MM_CUDA_HOOKS(IS_DECLARED)
MM_CUDA_QUERIES(IS_DECLARED)

SAME_NAME(CUDA_SUCCESS);
SAME_NAME(CU_MEMORYTYPE_HOST);
SAME_NAME(CU_MEM_LOCATION_TYPE_DEVICE);
SAME_NAME(CU_POINTER_ATTRIBUTE_MEMORY_TYPE);
SAME_NAME(CU_POINTER_ATTRIBUTE_IS_MANAGED);
SAME_NAME(CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL);
SAME_NAME(CU_STREAM_CAPTURE_STATUS_NONE);
SAME_NAME(CUDA_ARRAY3D_LAYERED);
SAME_NAME(CUDA_ARRAY3D_CUBEMAP);
SAME_NAME(CUDA_ARRAY3D_SPARSE);
SAME_NAME(CUDA_ARRAY3D_DEFERRED_MAPPING);

SAME_MEMBER(mm_cuda_flat_array, height, CUDA_ARRAY_DESCRIPTOR, Height);
SAME_MEMBER(mm_cuda_flat_array, format, CUDA_ARRAY_DESCRIPTOR, Format);
SAME_MEMBER(mm_cuda_flat_array, channels, CUDA_ARRAY_DESCRIPTOR, NumChannels);
SAME_MEMBER(mm_cuda_array, depth, CUDA_ARRAY3D_DESCRIPTOR, Depth);
SAME_MEMBER(mm_cuda_array, format, CUDA_ARRAY3D_DESCRIPTOR, Format);
SAME_MEMBER(mm_cuda_array, channels, CUDA_ARRAY3D_DESCRIPTOR, NumChannels);
SAME_MEMBER(mm_cuda_array, flags, CUDA_ARRAY3D_DESCRIPTOR, Flags);
SAME_MEMBER(mm_cuda_allocation_properties, location_type, CUmemAllocationProp, location.type);
SAME_MEMBER(mm_cuda_allocation_properties, location_id, CUmemAllocationProp, location.id);

SAME_VALUE(MM_NVTX_CALLBACKS_TABLE, NVTX_ETID_CALLBACKS);
SAME_VALUE(MM_NVTX_CORE, NVTX_CB_MODULE_CORE);
SAME_VALUE(MM_NVTX_CORE2, NVTX_CB_MODULE_CORE2);
SAME_VALUE(MM_NVTX_NARROW, NVTX_MESSAGE_TYPE_ASCII);
SAME_VALUE(MM_NVTX_WIDE, NVTX_MESSAGE_TYPE_UNICODE);
SAME_VALUE(MM_NVTX_REGISTERED, NVTX_MESSAGE_TYPE_REGISTERED);
SAME_MEMBER(mm_nvtx_callbacks, get_slots, NvtxExportTableCallbacks, GetModuleFunctionTable);
SAME_MEMBER(mm_nvtx_event, message_type, nvtxEventAttributes_t, messageType);
SAME_MEMBER(mm_nvtx_event, message, nvtxEventAttributes_t, message);
