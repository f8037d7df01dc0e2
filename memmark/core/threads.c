#include "threads.h"

#include "run.h"

mm_thread_list mm_live_threads;
mm_thread *mm_main_thread;
static mm_thread_list all, renamed;

mm_thread *mm_thread_new(uint32_t os_id)
{
    mm_thread *thread = mm_permanent(sizeof *thread);
    MM_PUSH(all, thread);
    MM_PUSH(mm_live_threads, thread);
    thread->id = all.count;
    thread->os_id = os_id;
    if (!mm_main_thread)
        mm_main_thread = thread;
    return thread;
}

static void rename_thread(mm_thread *thread, const char *name)
{
    if (mm_equal(name, thread->name))
        return;
    size_t length = mm_min(mm_length(name), sizeof thread->name - 1);
    __builtin_memcpy(thread->name, name, length);
    thread->name[length] = 0;
    if (thread->defined_in == mm_run.file) {
        thread->defined_in = 0;
        MM_PUSH(renamed, thread);
    }
}

static void read_name(mm_thread *thread)
{
    char name[MM_THREAD_NAME_SIZE];
    if (!thread->is_retired && mm_host_thread_name(thread->os_id, name))
        rename_thread(thread, name);
}

void mm_thread_retire(mm_thread *thread, const char *name)
{
    thread->is_retired = true;
    if (name)
        rename_thread(thread, name);
    for (uint32_t i = 0; i < mm_live_threads.count; i++)
        if (mm_live_threads.items[i] == thread)
            mm_live_threads.items[i] = mm_live_threads.items[--mm_live_threads.count];
}

void mm_threads_restart(mm_thread *survivor, uint32_t os_id)
{
    survivor->os_id = os_id;
    mm_main_thread = survivor;
    for (uint32_t i = 0; i < mm_live_threads.count; i++)
        mm_live_threads.items[i]->is_retired = mm_live_threads.items[i] != survivor;
    mm_live_threads.count = renamed.count = 0;
    MM_PUSH(mm_live_threads, survivor);
}

/* The file's thread 1 is the main thread, which after a fork may be another. */
static uint32_t id_in_file(uint32_t id)
{
    if (id == mm_main_thread->id)
        return 1;
    return id == 1 ? mm_main_thread->id : id;
}

uint32_t mm_define_thread(mm_text *out, uint32_t id)
{
    mm_thread *thread = id ? all.items[id - 1] : NULL;
    if (thread && thread->defined_in != mm_run.file) {
        read_name(thread);
        thread->defined_in = mm_run.file;
        mm_put(out, "#thread %u %u %s\n", id_in_file(id), thread->os_id, thread->name);
    }
    return id_in_file(id);
}

void mm_threads_read_names(void)
{
    for (uint32_t i = 0; i < mm_live_threads.count; i++)
        read_name(mm_live_threads.items[i]);
}

void mm_threads_write_names(mm_text *out)
{
    for (uint32_t i = 0; i < renamed.count; i++)
        mm_define_thread(out, renamed.items[i]->id);
    renamed.count = 0;
}
