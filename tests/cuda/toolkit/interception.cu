/* Built by nvcc, with its static runtime, and run against NVIDIA's driver. It needs no GPU. Prints,
   for each hooked function, the object that its callers reach and what a call returns. */
#include "../../programs/support.h"

#include <dlfcn.h>
#include <string>
#include <vector>

#include "cuda/driver_api.h"

#define NAME(name, handler) #name,
static const char *const names[] = {MM_CUDA_HOOKS(NAME)};

extern "C" void *__data_start[], *_end[];

__global__ void fill(int *numbers) { numbers[threadIdx.x] = 1; }

static bool is_among(void *const *first, void *const *end, void *function)
{
    while (first < end && *first != function)
        first++;
    return first < end;
}

/* Whichever version of a function is asked for, it is one that dlsym gives for a hooked name. */
static void check_look_ups(void *driver)
{
    auto look_up = (int (*)(const char *, void **, int, uint64_t))dlsym(driver, "cuGetProcAddress");
    std::vector<void *> hooked;
    for (const char *name : names)
        hooked.push_back(dlsym(driver, name));
    for (const char *name : names) {
        std::string base(name, strcspn(name, "_"));
        int found = 0;
        for (int version : {10000, 11000, 11030, 11040, 12000, 12050, 13000})
            for (uint64_t per_thread : {0, 2}) {
                void *function = nullptr;
                look_up(base.c_str(), &function, version, per_thread);
                CHECK(!function || is_among(&hooked[0], &hooked[0] + hooked.size(), function));
                found += function != nullptr;
            }
        CHECK(found);
    }
}

static void describe(void *driver, const char *name)
{
    void *function = dlsym(driver, name);
    Dl_info where;
    CHECK(function && dladdr(function, &where));
    bool in_runtime = is_among(__data_start, _end, function);
    long zeros[16] = {};
    int result = ((int (*)(void *, void *, long, long, long))function)(zeros, zeros, 0, 0, 0);
    SAY("%s %s %s %d\n", name, basename(where.dli_fname), in_runtime ? "runtime" : "-", result);
}

int main()
{
    setenv("CUDA_VISIBLE_DEVICES", "", 1); /* so that calls fail before they read their arguments */
    for (int round = 0; round < 2; round++) {
        void *driver = dlopen("libcuda.so.1", RTLD_NOW);
        CHECK(driver);
        check_look_ups(driver);
        CHECK(dlclose(driver) == 0);
    }

    int *numbers = nullptr;
    cudaError_t result = cudaMalloc(&numbers, 32 * sizeof *numbers);
    if (result == cudaSuccess)
        fill<<<1, 32>>>(numbers);
    SAY("cudaMalloc - - %d\n", result);

    void *driver = dlopen("libcuda.so.1", RTLD_NOW);
    for (const char *name : names)
        describe(driver, name);
}
