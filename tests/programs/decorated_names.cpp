// Functions whose symbols say more than a report shows, and one named like tcmalloc's.
#include "support.h"
#include <string>

#define EXPORTED __attribute__((noinline))

EXPORTED std::string make_name(size_t length)
{
    keep(malloc(length));
    return {};
}

template <class Item> EXPORTED Item *grab(size_t count)
{
    return static_cast<Item *>(keep(malloc(count * sizeof(Item))));
}

extern "C" EXPORTED void *tc_new(size_t size) { return keep(malloc(size)); }

int main(int argc, char **)
{
    make_name(5000 * argc);
    grab<int>(1000 * argc);
    tc_new(7000 * argc);
    return fclose(fopen("/dev/null", "r"));
}
