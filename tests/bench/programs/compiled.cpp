// Not run: this is what clang compiles. Each of the COPIES instantiates the containers afresh.
#include <algorithm>
#include <map>
#include <string>
#include <vector>

#ifndef COPIES
#define COPIES 1
#endif

template <int N> struct Entry {
    std::string name;
    int weight;
};

template <int N> std::size_t distinct_names(const std::vector<std::string> &names)
{
    std::map<std::string, std::vector<Entry<N>>> entries;
    for (const auto &name : names)
        entries[name].push_back({name, N});
    if constexpr (N > 1)
        return std::max(entries.size(), distinct_names<N - 1>(names));
    return entries.size();
}

template std::size_t distinct_names<COPIES>(const std::vector<std::string> &);
