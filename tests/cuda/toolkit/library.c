/* NVIDIA's headers built as libnvToolsExt, which like the real one takes an empty path for none. */
#include <stdlib.h>

static char *unless_empty(char *text) { return text && *text ? text : NULL; }
#define getenv(name) unless_empty(getenv(name))

#define NVTX_EXPORT_API
#include <nvtx3/nvToolsExt.h>
