/* Loads drivers and plugins while it runs: `reload DRIVER`, `two DRIVER DRIVER`, `plugin PLUGIN`.
 */
#include "../../programs/support.h"

#include <dlfcn.h>
#include <sys/mman.h>

#include "../stand_in/driver.h"

#define OK_IN(driver, name, ...) \
    CHECK(((__typeof__(&(name)))dlsym(driver, #name))(__VA_ARGS__) == CUDA_SUCCESS)

static void *open_driver(const char *path, CUdevice device)
{
    void *driver = dlopen(path, RTLD_NOW);
    CUcontext context = NULL;
    CHECK(driver);
    OK_IN(driver, cuInit, 0);
    OK_IN(driver, cuCtxCreate_v2, &context, 0, device);
    return driver;
}

static void allocate_and_free(void *driver, size_t bytes)
{
    CUdeviceptr block = 0;
    OK_IN(driver, cuMemAlloc_v2, &block, bytes);
    OK_IN(driver, cuMemFree_v2, block);
}

/* Every other time, a page where the driver was makes it load somewhere else. */
static void reload(const char *path)
{
    for (int round = 0; round < 6; round++) {
        void *driver = open_driver(path, 0);
        uintptr_t inside = (uintptr_t)dlsym(driver, "stand_in_interlude");
        allocate_and_free(driver, 100);
        CHECK(dlclose(driver) == 0 && !dlopen(path, RTLD_NOW | RTLD_NOLOAD));
        if (round % 2)
            CHECK(mmap((void *)(inside & ~(uintptr_t)0xffff), 1, PROT_NONE,
                       MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) != MAP_FAILED);
    }
}

int main(int argc, char **argv)
{
    CHECK(argc >= 3 && !dlsym(RTLD_DEFAULT, "cuInit") && !dlsym(RTLD_DEFAULT, "cuMemAlloc_v2"));
    if (is(argv[1], "reload")) {
        reload(argv[2]);
    } else if (is(argv[1], "two")) {
        void *first = open_driver(argv[2], 0), *second = open_driver(argv[3], 1);
        CHECK(first != second);
        allocate_and_free(first, 100);
        allocate_and_free(second, 20);
    } else {
        void *plugin = dlopen(argv[2], RTLD_NOW | RTLD_DEEPBIND);
        CHECK(plugin);
        ((void (*)(void))dlsym(plugin, "plugin_work"))();
    }
    return 0;
}
