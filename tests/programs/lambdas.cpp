#include "support.h"
#include <vector>

namespace mesh
{
template <typename Cell> struct Grid {
    __attribute__((noinline)) void refine(size_t count)
    {
        cells.reserve(count); // in refine
        keep(cells.data());
    }
    std::vector<Cell> cells;
};
} // namespace mesh

int main()
{
    mesh::Grid<double> grid;
    grid.refine(100000);
    auto make_buffer = [](size_t size) __attribute__((noinline))
    {
        return keep(new char[size]); // in the lambda
    };
    make_buffer(500000);
    return 0;
}
