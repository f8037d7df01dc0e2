/* Every form of NVTX mark and range, and no macro of memmark's. The argument names the case. */
#include "../../programs/support.h"

#include <nvtx3/nvToolsExt.h>
#include <pthread.h>
#include <sys/wait.h>

#define EVENT(type, member, value)                                                             \
    &(nvtxEventAttributes_t)                                                                   \
    {                                                                                          \
        .version = NVTX_VERSION, .size = NVTX_EVENT_ATTRIB_STRUCT_SIZE, .messageType = (type), \
        .message.member = (value)                                                              \
    }
#define NARROW(text) EVENT(NVTX_MESSAGE_TYPE_ASCII, ascii, text)
#define WIDE(text) EVENT(NVTX_MESSAGE_TYPE_UNICODE, unicode, text)
#define REGISTERED(handle) EVENT(NVTX_MESSAGE_TYPE_REGISTERED, registered, handle)

static void allocate(size_t bytes) { keep(malloc(bytes)); }

FRAME void marks(void)
{
    nvtxMarkA("narrow");
    nvtxMarkW(L"wide \u00e9\u20ac\U0001f600");
    nvtxMarkEx(NARROW("event"));
    nvtxDomainHandle_t domain = nvtxDomainCreateW(L"solver");
    nvtxDomainMarkEx(domain, WIDE(L"in a domain"));
    char passing[] = "registered";
    nvtxStringHandle_t handle = nvtxDomainRegisterStringA(domain, passing);
    passing[0] = 0;
    nvtxDomainMarkEx(domain, REGISTERED(handle));
    nvtxMarkEx(REGISTERED(nvtxDomainRegisterStringW(NULL, L"registered wide")));
    nvtxMarkEx(EVENT(NVTX_MESSAGE_UNKNOWN, ascii, NULL));
    nvtxNameCategoryA(1, "ignored");
    nvtxDomainDestroy(domain);
}

static void *end_range(void *id)
{
    nvtxRangeEnd(*(nvtxRangeId_t *)id);
    return NULL;
}

static void *push_on_own_stack(void *unused)
{
    CHECK(nvtxRangePushA("worker") == 0 && nvtxRangePop() == 0);
    return unused;
}

static void run_thread(void *(*work)(void *), void *argument)
{
    pthread_t thread;
    CHECK(pthread_create(&thread, NULL, work, argument) == 0 && pthread_join(thread, NULL) == 0);
}

static void ranges(void)
{
    run_thread(push_on_own_stack, NULL); /* so that later threads allocate nothing */
    CHECK(nvtxRangePushA("outer") == 0);
    allocate(1);
    CHECK(nvtxRangePushW(L"middle") == 1);
    allocate(20);
    CHECK(nvtxRangePushEx(NARROW("inner")) == 2);
    allocate(300);
    run_thread(push_on_own_stack, NULL);
    for (int level = 2; level >= 0; level--)
        CHECK(nvtxRangePop() == level);

    nvtxDomainHandle_t first = nvtxDomainCreateA("first"), second = nvtxDomainCreateA("second");
    CHECK(nvtxDomainRangePushEx(first, NARROW("first domain")) == 0);
    allocate(4);
    CHECK(nvtxDomainRangePushEx(second, NARROW("second domain")) == 0);
    allocate(50);
    CHECK(nvtxDomainRangePop(nvtxDomainCreateW(L"first")) == 0);
    allocate(600);
    CHECK(nvtxDomainRangePop(second) == 0);

    nvtxRangeId_t early = nvtxRangeStartA("early");
    allocate(7);
    nvtxRangeId_t late = nvtxRangeStartW(L"late");
    allocate(80);
    nvtxRangeEnd(early);
    allocate(900);
    run_thread(end_range, &late);

    nvtxRangeId_t id = nvtxRangeStartEx(NARROW("started event"));
    allocate(11);
    nvtxRangeEnd(id);
    id = nvtxDomainRangeStartEx(first, NARROW("started in a domain"));
    allocate(12);
    nvtxDomainRangeEnd(first, id);
    allocate(10000);
}

static void misuse(void)
{
    static wchar_t long_label[3 * MEMMARK_MAX_LABEL];
    wmemset(long_label, L'x', sizeof long_label / sizeof *long_label - 1);
    CHECK(nvtxRangePop() < 0);
    nvtxMarkA(NULL);
    nvtxMarkW(NULL);
    nvtxMarkEx(NULL);
    nvtxMarkW(long_label);
}

static void forking(void)
{
    nvtxStringHandle_t registered = nvtxDomainRegisterStringA(NULL, "registered by the parent");
    nvtxRangePushA("parent");
    pid_t child = fork();
    if (child == 0)
        nvtxMarkEx(REGISTERED(registered));
    CHECK(nvtxRangePop() == 0);
    int status = 0;
    CHECK(!child || (waitpid(child, &status, 0) == child && status == 0));
}

int main(int argc, char **argv)
{
    CHECK(argc == 2);
    if (is(argv[1], "marks"))
        marks();
    else if (is(argv[1], "ranges"))
        ranges();
    else if (is(argv[1], "misuse"))
        misuse();
    else
        forking();
    return 0;
}
