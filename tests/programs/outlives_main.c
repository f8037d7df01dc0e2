/* A thread loads the plugin only once the main thread has gone. */
#include "support.h"
#include <dlfcn.h>
#include <pthread.h>

static pthread_t main_thread;

static void *load(void *path)
{
    pthread_join(main_thread, NULL);
    void *plugin = dlopen(path, RTLD_NOW);
    CHECK(plugin);
    void *(*entry)(size_t) = (void *(*)(size_t))dlsym(plugin, "plugin_entry");
    return entry(5000000);
}

int main(int argc, char **argv)
{
    pthread_t thread;
    main_thread = pthread_self();
    pthread_create(&thread, NULL, load, argv[1]);
    pthread_exit(NULL);
}
