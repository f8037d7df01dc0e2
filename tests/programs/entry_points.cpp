// Calls each allocation function from a function of its own, and releases each block its own way.
#include "support.h"
#include <malloc.h>
#include <new>

static const std::align_val_t wide{256};

FRAME void *by_malloc() { return malloc(1001); }
FRAME void *by_calloc() { return calloc(3, 334); }
FRAME void *by_realloc() { return realloc(keep(nullptr), 1003); }
FRAME void *by_reallocarray() { return reallocarray(keep(nullptr), 4, 251); }
FRAME void *by_memalign() { return memalign(64, 1005); }
FRAME void *by_aligned_alloc() { return aligned_alloc(64, 1024); }
FRAME void *by_valloc() { return valloc(1007); }
#ifdef WITHOUT_PVALLOC // jemalloc has none, and cannot free glibc's
FRAME void *by_pvalloc() { return valloc(65536); }
#else
FRAME void *by_pvalloc() { return pvalloc(65536); }
#endif
FRAME void *by_new() { return operator new(1009); }
FRAME void *by_new_array() { return operator new[](1010); }
FRAME void *by_nothrow_new() { return operator new(1011, std::nothrow); }
FRAME void *by_nothrow_new_array() { return operator new[](1012, std::nothrow); }
FRAME void *by_aligned_new() { return operator new(1280, wide); }
FRAME void *by_aligned_new_array() { return operator new[](1536, wide); }
FRAME void *by_aligned_nothrow_new() { return operator new(1792, wide, std::nothrow); }

FRAME void *by_posix_memalign()
{
    void *block = nullptr;
    CHECK(posix_memalign(&block, 128, 1008) == 0);
    return block;
}

FRAME void use_c_functions()
{
    void *blocks[] = {by_malloc(),       by_calloc(),   by_realloc(),
                      by_reallocarray(), by_memalign(), by_aligned_alloc(),
                      by_valloc(),       by_pvalloc(),  by_posix_memalign()};
    SAY("usable %zu\n", malloc_usable_size(blocks[0]));
    VALGRIND_MEMMARK("c");
    for (void *block : blocks)
        free(block);
}

FRAME void use_operators()
{
    void *blocks[] = {
        by_new(),         by_new_array(),         by_nothrow_new(),        by_nothrow_new_array(),
        by_aligned_new(), by_aligned_new_array(), by_aligned_nothrow_new()};
    VALGRIND_MEMMARK("c++");
    operator delete(blocks[0], 1009);
    operator delete[](blocks[1], 1010);
    operator delete(blocks[2]);
    operator delete[](blocks[3], std::nothrow);
    operator delete(blocks[4], 1280, wide);
    operator delete[](blocks[5], wide);
    operator delete(blocks[6], wide, std::nothrow);
}

int main()
{
    VALGRIND_MEMMARK_BEGIN("calls");
    use_c_functions();
    use_operators();
    VALGRIND_MEMMARK_END("calls");
    return 0;
}
