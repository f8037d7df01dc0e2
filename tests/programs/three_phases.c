/* Three phases that allocate through one helper. Each is both an interval and a region. */
#include "support.h"

FRAME void *helper(size_t size) { return malloc(size); }

int main(void)
{
    keep(helper(1000));

    VALGRIND_MEMMARK("load");
    VALGRIND_MEMMARK_BEGIN("load");
    void *input = helper(300000);
    keep(helper(200000));
    free(helper(50000));
    VALGRIND_MEMMARK_END("load");

    VALGRIND_MEMMARK("solve");
    VALGRIND_MEMMARK_BEGIN("solve");
    void *workspace = helper(2000000);
    void *result = helper(40000);
    free(workspace);
    free(input);
    VALGRIND_MEMMARK_END("solve");

    VALGRIND_MEMMARK("write");
    VALGRIND_MEMMARK_BEGIN("write");
    void *buffer = helper(8000);
    free(result);
    keep(helper(700));
    free(buffer);
    VALGRIND_MEMMARK_END("write");
    return 0;
}
