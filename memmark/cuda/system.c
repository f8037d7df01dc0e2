#include "cuda/system.h"

#include <linux/futex.h>
#include <stdbool.h>
#include <sys/mman.h>

#include "linux/syscall.h"

void *mm_cuda_map(uintptr_t hint, size_t bytes, int protection)
{
    long pages = MM_SYSCALL(__NR_mmap, hint, bytes, protection,
                            MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return pages < 0 ? NULL : (void *)pages;
}

void mm_cuda_unmap(void *pages, size_t bytes) { MM_SYSCALL(__NR_munmap, pages, bytes); }

void *mm_cuda_keep(size_t bytes)
{
    enum { CHUNK_BYTES = 256 << 10 };
    static mm_cuda_lock lock;
    static struct chunk {
        size_t used;
        char bytes[CHUNK_BYTES];
    } * chunk;

    bytes = (bytes + 7) & ~(size_t)7;
    if (bytes > CHUNK_BYTES)
        return NULL;
    void *kept = NULL;
    mm_cuda_acquire(&lock);
    if (!chunk || chunk->used + bytes > CHUNK_BYTES)
        chunk = mm_cuda_map(0, sizeof *chunk, PROT_READ | PROT_WRITE);
    if (chunk) {
        kept = chunk->bytes + chunk->used;
        chunk->used += bytes;
    }
    mm_cuda_release(&lock);
    return kept;
}

/* A system call for every lock would double the cost of an NVTX range under Valgrind. So the id is
   kept in a page that a child finds empty, if the kernel has such pages. */
static uint32_t process_id(void)
{
    static uint32_t *kept;
    static bool tried;
    uint32_t *place = __atomic_load_n(&kept, __ATOMIC_ACQUIRE);
    uint32_t id = place ? __atomic_load_n(place, __ATOMIC_RELAXED) : 0;
    if (id)
        return id;
    id = (uint32_t)MM_SYSCALL(__NR_getpid);
    if (place) {
        __atomic_store_n(place, id, __ATOMIC_RELAXED);
    } else if (!__atomic_exchange_n(&tried, true, __ATOMIC_RELAXED)) {
        place = mm_cuda_map(0, sizeof *place, PROT_READ | PROT_WRITE);
        if (place && MM_SYSCALL(__NR_madvise, place, sizeof *place, MADV_WIPEONFORK) == 0)
            __atomic_store_n(&kept, place, __ATOMIC_RELEASE);
    }
    return id;
}

/* A held lock's word is the process id of its holder, and this bit if a thread may be waiting. */
#define CONTENDED 0x80000000U

static bool replace(mm_cuda_lock *lock, uint32_t seen, uint32_t wanted)
{
    return __atomic_compare_exchange_n(&lock->word, &seen, wanted, false, __ATOMIC_ACQUIRE,
                                       __ATOMIC_RELAXED);
}

void mm_cuda_acquire(mm_cuda_lock *lock)
{
    uint32_t held = process_id();
    if (replace(lock, 0, held))
        return;
    held |= CONTENDED;
    for (;;) {
        uint32_t seen = __atomic_load_n(&lock->word, __ATOMIC_RELAXED);
        if (!replace(lock, seen, held))
            continue;
        if ((seen | CONTENDED) != held)
            return;
        MM_SYSCALL(__NR_futex, &lock->word, FUTEX_WAIT_PRIVATE, held, NULL);
    }
}

void mm_cuda_release(mm_cuda_lock *lock)
{
    if (__atomic_exchange_n(&lock->word, 0, __ATOMIC_RELEASE) & CONTENDED)
        MM_SYSCALL(__NR_futex, &lock->word, FUTEX_WAKE_PRIVATE, 1);
}
