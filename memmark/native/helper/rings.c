#include "rings.h"

#include <sys/mman.h>
#include <sys/shm.h>

#include "native/futex.h"

enum { PREFETCH_WORDS = 64 };

mm_reader_list mm_readers;
static mm_control *control;
static char *groups[MM_GROUPS];

/* A binary heap of the readers that have an event in hand, earliest first. */
typedef struct {
    int32_t age; /* its sequence number, less the round's limit; so at most 0 */
    mm_reader *reader;
} contender;
static MM_VECTOR(contender) contenders;

void *mm_attach_segment(int id, uint32_t maker)
{
    uint64_t *segment = shmat(id, NULL, 0);
    if (segment == MAP_FAILED)
        return NULL;
    if (!maker || *segment == mm_shared_token(maker, id))
        return segment;
    shmdt(segment);
    return NULL;
}

void mm_rings_attach(mm_control *attached)
{
    control = attached;
    groups[0] = control->first_group;
    mm_readers.count = 0;
}

void mm_rings_detach(void)
{
    for (unsigned group = 1; group < control->groups_attached; group++)
        shmdt(groups[group]);
    shmdt(control);
}

static void take_in_new_rings(void)
{
    uint32_t group = control->groups_attached;
    if (group < MM_GROUPS && MM_LOAD(control->group_ids[group])) {
        groups[group] = mm_attach_segment((int)control->group_ids[group] - 1, control->pid);
        if (groups[group])
            MM_STORE(control->groups_attached, group + 1);
        else
            MM_STORE(control->helper_state, MM_HELPER_DONE);
        mm_futex_wake(&control->groups_attached);
    }
    while (mm_readers.count < MM_LOAD(control->rings)) {
        mm_ring_place place = mm_ring_place_of(mm_readers.count);
        mm_reader *reader = mm_permanent(sizeof *reader);
        reader->ring = (mm_ring *)(groups[place.group] + place.offset);
        reader->mask = mm_ring_words(place.group) - 1;
        MM_PUSH(mm_readers, reader);
    }
}

MM_INLINE const uint64_t *next_event(const mm_reader *reader)
{
    return reader->ring->words + (reader->position & reader->mask);
}

/* Above 0 when the reader has nothing for this round. */
MM_INLINE int32_t age_of_next(const mm_reader *reader, uint32_t limit)
{
    if (reader->position == reader->available)
        return 1;
    return (int32_t)((uint32_t)((mm_event){.word = *next_event(reader)}).sequence - limit);
}

static void sink(uint32_t at)
{
    contender moving = contenders.items[at];
    for (uint32_t child; (child = 2 * at + 1) < contenders.count; at = child) {
        child += child + 1 < contenders.count &&
                 contenders.items[child + 1].age < contenders.items[child].age;
        if (moving.age <= contenders.items[child].age)
            break;
        contenders.items[at] = contenders.items[child];
    }
    contenders.items[at] = moving;
}

static void report_progress(mm_reader *reader)
{
    MM_STORE(reader->ring->read, reader->position);
    mm_bump(&reader->ring->progress, &reader->ring->is_awaited);
}

/* The earliest of the others, up to which the first reader can go on. */
static int32_t age_of_runner_up(void)
{
    int32_t age = 0;
    for (uint32_t child = 1; child <= 2 && child < contenders.count; child++)
        age = contenders.items[child].age < age ? contenders.items[child].age : age;
    return age;
}

uint64_t mm_rings_drain(void)
{
    /* Taking a number ends every ring's use of the earlier ones. All that happened before an event
       with one of those is visible from here on. */
    uint32_t limit = (uint32_t)__atomic_add_fetch(&control->sequence, 1, __ATOMIC_ACQ_REL);
    uint64_t taken = 0;
    take_in_new_rings();
    contenders.count = 0;
    for (uint32_t i = 0; i < mm_readers.count; i++) {
        mm_reader *reader = mm_readers.items[i];
        reader->available = MM_LOAD(reader->ring->written);
        if (age_of_next(reader, limit) <= 0)
            MM_PUSH(contenders, (contender){age_of_next(reader, limit), reader});
    }
    for (uint32_t at = contenders.count / 2; at--;)
        sink(at);

    while (contenders.count) {
        mm_reader *reader = contenders.items[0].reader;
        uint64_t report_at = reader->ring->read + mm_ring_stride(reader->mask + 1) / 2;
        int32_t until = age_of_runner_up(), age;
        do {
            const uint64_t *event = next_event(reader);
            mm_event header = {.word = *event};
            __builtin_prefetch(event + PREFETCH_WORDS);
            if (MM_UNLIKELY(!mm_handle_event(reader, header, event + 1)))
                return taken;
            reader->position += header.words + 1U;
            taken += header.words + 1U;
        } while ((age = age_of_next(reader, limit)) <= until && reader->position < report_at);
        if (age > 0 || reader->position >= report_at)
            report_progress(reader);
        contenders.items[0] =
            age > 0 ? contenders.items[--contenders.count] : (contender){age, reader};
        sink(0);
    }
    return taken;
}
