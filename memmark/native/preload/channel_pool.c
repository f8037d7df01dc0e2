/* Hands out channels. A thread allocates and frees until its very last moment, so its channels are
   reused only once the kernel says that it is gone. */
#include <errno.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>

#include "channel.h"
#include "linux/readings.h"
#include "native/futex.h"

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
                                  .index = control->rings};
    entry->next = entries;
    entries = entry;
    __atomic_add_fetch(&control->rings, 1, __ATOMIC_SEQ_CST);
    return &entry->channel;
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
        channel->owner_is_leaving = channel->busy = false;
        channel->deeper = NULL;
        channel->written = MM_LOAD(channel->ring->written);
        channel->events_until_time = 1;
    }
    pthread_mutex_unlock(&pool_lock);
    if (!channel) {
        mm_session_stop();
        return;
    }
    *place = channel;
    mm_send(MM_EVENT_THREAD, introduction, MM_COUNT(introduction), NULL);
    pthread_setspecific(exit_key, mm_self.channel);
}

static mm_channel **first_idle_place(void)
{
    mm_channel **place = &mm_self.channel;
    while (*place && (*place)->busy)
        place = &(*place)->deeper;
    return place;
}

mm_channel *mm_channel_find(void)
{
    if (!*first_idle_place()) {
        sigset_t all, before;
        sigfillset(&all);
        pthread_sigmask(SIG_SETMASK, &all, &before);
        if (!*first_idle_place())
            acquire(first_idle_place());
        pthread_sigmask(SIG_SETMASK, &before, NULL);
    }
    return *first_idle_place();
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
    for (mm_channel *channel = mm_self.channel; channel; channel = channel->deeper)
        MM_STORE(channel->owner_is_leaving, true);
}

void mm_channels_init(void) { pthread_key_create(&exit_key, thread_exits); }

void mm_channels_forget(void)
{
    pthread_mutex_init(&pool_lock, NULL);
    entries = next_to_check = NULL;
    mm_self.channel = NULL;
}
