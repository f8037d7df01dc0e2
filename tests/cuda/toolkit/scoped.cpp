/* NVTX's C++ interface, whose ranges come by domain and with registered strings. */
#include "../../programs/support.h"

#include <nvtx3/nvtx3.hpp>

struct solver_domain {
    static constexpr const char *name = "solver";
};

static void assemble()
{
    NVTX3_FUNC_RANGE_IN(solver_domain);
    keep(malloc(300));
}

int main()
{
    nvtx3::scoped_range step{"step"};
    keep(malloc(20));
    assemble();
    assemble();
    nvtx3::mark("done");
}
