/* Hands out channels. A thread allocates and frees until its very last moment, so its channels are
   reused only once the kernel says that it is gone. */
#include <errno.h>
#include <sched.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "channel.h"
#include "linux/readings.h"
#include "native/futex.h"

enum { FORK_PATIENCE_NS = 100000000 };

__thread mm_thread_self mm_self;

static pthread_mutex_t pool_lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_key_t exit_key;
static struct channel_entry {
    mm_channel channel;
    struct channel_entry *next;
    uint64_t unwinder[];
} * entries, *next_to_check;

static bool owner_is_gone(const mm_channel *channel)
{
    return MM_SYSCALL(__NR_tgkill, mm_session.pid, channel->owner, 0) == -ESRCH;
}

static mm_channel *abandoned_channel(void)
{
    for (struct channel_entry *entry = entries; entry; entry = entry->next)
        if (MM_LOAD(entry->channel.owner_is_leaving) && owner_is_gone(&entry->channel))
            return &entry->channel;
    /* One that first allocated after its destructors had run never said that it was leaving. */
    next_to_check = next_to_check && next_to_check->next ? next_to_check->next : entries;
    return next_to_check && owner_is_gone(&next_to_check->channel) ? &next_to_check->channel : NULL;
}

static bool add_group(unsigned group)
{
    mm_control *control = mm_session.control;
    int id;
    void *start = mm_shared_memory(mm_group_size(group), &id);
    if (!start)
        return false;
    mm_keep_from_children(start, mm_group_size(group));
    control->group_starts[group] = (mm_addr)start;
    MM_STORE(control->group_ids[group], (uint32_t)id + 1);
    mm_wake_helper();
    uint64_t since_ns = mm_clock_ns(MM_CLOCK_WALL);
    for (uint32_t attached; (attached = MM_LOAD(control->groups_attached)) <= group;) {
        if (!mm_helper_is_alive(since_ns))
            return false;
        mm_futex_wait(&control->groups_attached, attached, MM_PATIENCE_NS);
    }
    return true;
}

static mm_channel *new_channel(void)
{
    mm_control *control = mm_session.control;
    mm_ring_place place = mm_ring_place_of(control->rings);
    if (place.group == MM_GROUPS ||
        (!control->group_starts[place.group] && !add_group(place.group)))
        return NULL;
    size_t size = sizeof(struct channel_entry) + mm_unwinder_size(control->depth);
    long mapped = MM_SYSCALL(__NR_mmap, 0, size, PROT_READ | PROT_WRITE,
                             MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1);
    if (mapped < 0)
        return NULL;
    MM_SYSCALL(__NR_madvise, mapped, size, MADV_NOHUGEPAGE);
    struct channel_entry *entry = (struct channel_entry *)mapped;
    mm_ring *ring = (mm_ring *)(control->group_starts[place.group] + place.offset);
    ring->private_start = (mm_addr)entry;
    ring->private_size = size;
    entry->channel = (mm_channel){.ring = ring,
                                  .mask = mm_ring_words(place.group) - 1,
                                  .unwinder = mm_unwinder_init(entry->unwinder, control->depth),
                                  .sequence = UINT64_MAX,
                                  .index = control->rings};
    entry->next = entries;
    entries = entry;
    __atomic_add_fetch(&control->rings, 1, __ATOMIC_SEQ_CST);
    return &entry->channel;
}

/* Its last user may have stopped anywhere in an event. */
static void take_up(mm_channel *channel)
{
    if (channel->busy)
        memset(channel->unwinder->keys, 0, sizeof channel->unwinder->keys);
    channel->written = MM_LOAD(channel->ring->written);
    __atomic_store_n(&channel->busy, 0, __ATOMIC_RELAXED);
}

/* Makes `*place` a channel of this thread's, and tells the helper. */
static void acquire(mm_channel **place)
{
    uint64_t introduction[] = {(uint64_t)MM_SYSCALL(__NR_gettid),
                               mm_self.channel ? mm_self.channel->index + 1 : 0};
    pthread_mutex_lock(&pool_lock);
    mm_channel *channel = abandoned_channel();
    if (channel || (channel = new_channel())) {
        channel->owner = (uint32_t)introduction[0];
        channel->owner_is_leaving = false;
        channel->stack = (mm_own_stack){0};
        take_up(channel);
        channel->deeper = NULL;
        channel->events_until_time = 1;
    }
    pthread_mutex_unlock(&pool_lock);
    if (!channel) {
        mm_gate_set(MM_GATE_SHUT);
        return;
    }
    *place = channel;
    mm_send(MM_EVENT_THREAD, introduction, MM_COUNT(introduction), NULL);
    pthread_setspecific(exit_key, mm_self.channel);
}

/* An event that began just `here` cannot be one that we have interrupted: a longjmp has left it. */
static mm_channel **first_idle_place(mm_addr here)
{
    enum { LESS_THAN_A_SIGNAL_FRAME = 400 };
    mm_channel **place = &mm_self.channel;
    for (; *place && (*place)->busy; place = &(*place)->deeper)
        if (mm_max((*place)->busy, here) - mm_min((*place)->busy, here) <
            LESS_THAN_A_SIGNAL_FRAME) {
            take_up(*place);
            break;
        }
    return place;
}

/* The wait for the program's own fork is bounded: it may need a lock that this thread holds. */
static void wait_for_fork(void)
{
    for (mm_gate gate; !mm_self.is_forking && (gate = mm_gate_now()) > MM_GATE_OPEN;) {
        mm_futex_wait(mm_session.gate, gate, FORK_PATIENCE_NS);
        if (gate == MM_GATE_PROGRAM_FORKS)
            return;
    }
}

mm_channel *mm_channel_find(mm_addr here)
{
    wait_for_fork();
    if (!mm_is_recording())
        return NULL;
    if (!*first_idle_place(here)) {
        sigset_t all, before;
        sigfillset(&all);
        pthread_sigmask(SIG_SETMASK, &all, &before);
        if (!*first_idle_place(here))
            acquire(first_idle_place(here));
        pthread_sigmask(SIG_SETMASK, &before, NULL);
    }
    return *first_idle_place(here);
}

void mm_channels_quiesce(void)
{
    uint32_t self = (uint32_t)MM_SYSCALL(__NR_gettid);
    uint64_t until_ns = mm_clock_ns(MM_CLOCK_WALL) + FORK_PATIENCE_NS;
    pthread_mutex_lock(&pool_lock);
    for (const struct channel_entry *entry = entries; entry; entry = entry->next)
        while (entry->channel.owner != self && MM_LOAD(entry->channel.busy) &&
               mm_clock_ns(MM_CLOCK_WALL) < until_ns)
            sched_yield();
    pthread_mutex_unlock(&pool_lock);
}

static void thread_exits(void *value)
{
    /* The program's own destructors may still use the thread's regions. */
    static __thread int rounds __attribute__((tls_model("initial-exec")));
    if (++rounds < PTHREAD_DESTRUCTOR_ITERATIONS - 1) {
        pthread_setspecific(exit_key, value);
        return;
    }
    char name[MM_THREAD_NAME_SIZE] = "";
    MM_SYSCALL(__NR_prctl, PR_GET_NAME, name);
    mm_send(MM_EVENT_THREAD_EXIT, NULL, 0, name);
    for (mm_channel *channel = mm_self.channel, *deeper; channel; channel = deeper) {
        deeper = channel->deeper;
        MM_STORE(channel->owner_is_leaving, true);
    }
}

void mm_channels_init(void) { pthread_key_create(&exit_key, thread_exits); }

static void replace_ring(const mm_channel *channel)
{
    mm_addr page_size = (mm_addr)getpagesize(),
            start = (mm_addr)channel->ring / page_size * page_size;
    size_t size =
        (mm_addr)channel->ring - start + mm_ring_size(mm_ring_place_of(channel->index).group);
    MM_SYSCALL(__NR_mmap, start, size, PROT_READ | PROT_WRITE,
               MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1);
    channel->ring->read = UINT64_MAX;
}

void mm_channels_forget(void)
{
    /* A signal handler may have forked in mid-event, which then goes on in a ring that is gone. */
    for (const mm_channel *channel = mm_self.channel; channel; channel = channel->deeper)
        if (channel->busy)
            replace_ring(channel);
    pthread_mutex_init(&pool_lock, NULL);
    entries = next_to_check = NULL;
    mm_self.channel = NULL;
}
