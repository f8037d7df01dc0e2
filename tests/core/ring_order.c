/* The native engine's rings and channel pool in one process, where TSan can see both sides. Threads
   take tokens under a lock and report each step; the reader must get every token's steps in order.
 */
#include <assert.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/shm.h>
#include <unistd.h>

#include "native/futex.h"
#include "native/helper/rings.h"
#include "native/preload/channel.h"

enum { WAVES = 4, THREADS = 24, STEPS = 5000, TOKENS = 4 };

static uint32_t gate = MM_GATE_OPEN;
static bool is_over;
mm_session_state mm_session = {.gate = &gate};
static void *segments[MM_GROUPS];
static int segment_count;

void *mm_shared_memory(size_t size, int *id)
{
    *id = segment_count++;
    return segments[*id] =
               mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}

void *shmat(int shmid, const void *shmaddr, int shmflg)
{
    (void)shmaddr, (void)shmflg;
    return segments[shmid];
}

void mm_keep_from_children(void *memory, size_t size) { (void)memory, (void)size; }
void mm_gate_set(mm_gate to) { exit(1 + (int)to); }
bool mm_helper_is_alive(uint64_t waiting_since_ns) { return waiting_since_ns > 0; }
void mm_wake_helper(void)
{
    mm_bump(&mm_session.control->bell, &mm_session.control->helper_sleeps);
}

mm_eh_frame mm_host_eh_frame(mm_addr pc)
{
    (void)pc;
    abort();
}

static struct {
    pthread_mutex_t lock;
    uint64_t sent, received;
} tokens[TOKENS];

bool mm_handle_event(mm_reader *reader, mm_event header, const uint64_t *words)
{
    (void)reader;
    if (header.kind == MM_EVENT_ALLOC) {
        uint64_t expected = tokens[words[0]].received++;
        for (unsigned i = 1; i < header.words; i++)
            assert(words[i] == expected);
    }
    return true;
}

static void *take_steps(void *seed)
{
    for (unsigned step = 0, state = (unsigned)(uintptr_t)seed; step < STEPS; step++) {
        uint64_t words[40] = {(unsigned)rand_r(&state) % TOKENS};
        unsigned count = 2 + (unsigned)rand_r(&state) % 38;
        pthread_mutex_lock(&tokens[words[0]].lock);
        for (unsigned i = 1; i < count; i++)
            words[i] = tokens[words[0]].sent;
        tokens[words[0]].sent++;
        mm_send(MM_EVENT_ALLOC, words, count, NULL);
        pthread_mutex_unlock(&tokens[words[0]].lock);
    }
    return NULL;
}

static void *read_rings(void *unused)
{
    for (bool last = false; !last; sched_yield()) {
        last = MM_LOAD(is_over);
        mm_rings_drain();
    }
    return unused;
}

int main(void)
{
    int id;
    mm_control *control = mm_shared_memory(sizeof *control + mm_group_size(0), &id);
    control->group_starts[0] = (mm_addr)control->first_group;
    control->groups_attached = control->depth = 1;
    mm_session.control = control;
    mm_session.pid = (uint32_t)getpid();
    mm_channels_init();
    mm_rings_attach(control);

    pthread_t reader, threads[THREADS];
    pthread_create(&reader, NULL, read_rings, NULL);
    for (uintptr_t wave = 0; wave < WAVES; wave++) {
        for (uintptr_t i = 0; i < THREADS; i++)
            pthread_create(&threads[i], NULL, take_steps, (void *)(wave * THREADS + i));
        for (int i = 0; i < THREADS; i++)
            pthread_join(threads[i], NULL);
    }
    MM_STORE(is_over, true);
    pthread_join(reader, NULL);

    uint64_t received = 0;
    for (int i = 0; i < TOKENS; i++)
        received += tokens[i].received;
    printf("%lu %u\n", received, control->rings);
    return 0;
}
