/* Uses no CUDA. Prints every NVTX variable in its environment. */
#include "../../programs/support.h"

int main(void)
{
    for (char **variable = environ; *variable; variable++)
        if (strstr(*variable, "NVTX") == *variable)
            SAY("%s\n", *variable);
    CHECK(!getenv("CUDA_TEST_UNSET"));
    const char *value = getenv("CUDA_TEST_SET");
    CHECK(value && is(value, "value"));
    return 0;
}
