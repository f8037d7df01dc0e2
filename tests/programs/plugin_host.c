/* Calls each plugin that is named from one call site, and closes it before opening the next. */
#include "support.h"
#include <dlfcn.h>

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        void *plugin = dlopen(argv[i], RTLD_NOW);
        CHECK(plugin);
        void *(*entry)(size_t) = (void *(*)(size_t))dlsym(plugin, "plugin_entry");
        SAY("%p\n", (void *)entry);
        keep(entry((size_t)i * 1000000));
        CHECK(dlclose(plugin) == 0);
    }
    return 0;
}
