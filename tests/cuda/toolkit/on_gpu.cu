/* Each kind of memory through the CUDA runtime, each in a region named for its call. */
#include "../../programs/support.h"

#include <cublas_v2.h>

#define MIB (size_t{1} << 20)
#define OK(call) succeed(call, #call)

static void succeed(int result, const char *call)
{
    if (result != 0) {
        SAY("%s returned %d\n", call, result);
        _exit(1);
    }
}

#define IN_REGION(function, ...)           \
    do {                                   \
        VALGRIND_MEMMARK_SCOPE(#function); \
        OK(function(__VA_ARGS__));         \
    } while (0)

static void multiply(float *matrices)
{
    const int n = 512;
    const float one = 1;
    cublasHandle_t blas;
    IN_REGION(cublasCreate, &blas);
    OK(cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one, matrices, n, matrices, n, &one,
                   matrices + n * n, n));
    OK(cudaDeviceSynchronize());
    VALGRIND_MEMMARK("cuBLAS in use");
    OK(cublasDestroy(blas));
}

int main()
{
    float *plain, *managed, *pinned, *pooled;
    OK(cudaFree(nullptr));
    VALGRIND_MEMMARK("ready");
    IN_REGION(cudaMalloc, &plain, 100 * MIB);
    IN_REGION(cudaMallocManaged, &managed, 30 * MIB);
    IN_REGION(cudaMallocHost, &pinned, 20 * MIB);
    IN_REGION(cudaMallocAsync, &pooled, 10 * MIB, cudaStreamPerThread);
    VALGRIND_MEMMARK("allocated");
    OK(cudaFreeAsync(pooled, cudaStreamPerThread));
    OK(cudaFreeHost(pinned));
    OK(cudaFree(managed));
    OK(cudaFree(plain));
    VALGRIND_MEMMARK("freed");

    OK(cudaMalloc(&plain, 2 * MIB));
    OK(cudaMemset(plain, 0, 2 * MIB));
    multiply(plain);
    OK(cudaDeviceReset());
    VALGRIND_MEMMARK("reset");
}
