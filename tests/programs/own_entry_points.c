/* Uses the functions that only jemalloc, tcmalloc or mimalloc has. */
#include "support.h"

#if defined(JEMALLOC)
#include <jemalloc/jemalloc.h>
#define ALLOCATE(size) mallocx(size, 0)
#define ALLOCATE_ZEROED(size) mallocx(size, MALLOCX_ZERO)
#define ALLOCATE_ALIGNED(size) mallocx(size, MALLOCX_ALIGN(256))
#define RESIZE(block, size) rallocx(block, size, 0)
#define RELEASE(block) dallocx(block, 0)
#define RELEASE_SIZED(block, size) sdallocx(block, size, 0)
#elif defined(TCMALLOC)
#include <gperftools/tcmalloc.h>
#define ALLOCATE(size) tc_malloc(size)
#define ALLOCATE_ZEROED(size) tc_calloc(2, (size) / 2)
#define ALLOCATE_ALIGNED(size) tc_memalign(256, size)
#define RESIZE(block, size) tc_realloc(block, size)
#define RELEASE(block) tc_free(block)
#define RELEASE_SIZED(block, size) tc_free_sized(block, size)
#else
#include <mimalloc.h>
#define ALLOCATE(size) mi_malloc(size)
#define ALLOCATE_ZEROED(size) mi_zalloc(size)
#define ALLOCATE_ALIGNED(size) mi_malloc_aligned(size, 256)
#define RESIZE(block, size) mi_realloc(block, size)
#define RELEASE(block) mi_free(block)
#define RELEASE_SIZED(block, size) mi_free_size(block, size)
#endif

FRAME void *plain(void) { return ALLOCATE(1000); }
FRAME void *zeroed(void) { return ALLOCATE_ZEROED(2000); }
FRAME void *aligned(void) { return ALLOCATE_ALIGNED(3000); }
FRAME void *resized(void) { return RESIZE(ALLOCATE(100), 40000000); }

int main(void)
{
    VALGRIND_MEMMARK_BEGIN("calls");
    void *blocks[] = {plain(), zeroed(), aligned(), resized()};
    VALGRIND_MEMMARK("held");
    RELEASE_SIZED(blocks[0], 1000);
    RELEASE(blocks[1]);
    RELEASE(blocks[2]);
    free(blocks[3]);
    VALGRIND_MEMMARK_END("calls");
    return 0;
}
