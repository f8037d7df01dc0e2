// Each way out of an operator new that cannot be served, with a block allocated after each.
#include "support.h"
#include <csetjmp>
#include <csignal>
#include <cstdint>
#include <new>

static volatile size_t impossible = SIZE_MAX / 4;
static std::jmp_buf way_out;
static int handler_calls;

FRAME void in_handler() { keep(new char[1000]); }
FRAME void after_throw() { keep(new char[2000]); }
FRAME void after_nothrow() { keep(new char[3000]); }
FRAME void after_longjmp() { keep(new char[4000]); }
FRAME void on_signal(int) { keep(new char[5000]); }

FRAME void give_up()
{
    handler_calls++;
    in_handler();
    raise(SIGUSR1);
    std::set_new_handler(nullptr);
}

FRAME void jump_out() { std::longjmp(way_out, 1); }

FRAME void ask_too_much() { keep(operator new(impossible)); }

int main()
{
    signal(SIGUSR1, on_signal);
    std::set_new_handler(give_up);
    try {
        ask_too_much();
    } catch (const std::bad_alloc &) {
        SAY("bad_alloc after %d handler call\n", handler_calls);
    }
    after_throw();

    CHECK(!operator new(impossible, std::nothrow));
    after_nothrow();

    std::set_new_handler(jump_out);
    if (!setjmp(way_out))
        ask_too_much();
    after_longjmp();
    return 0;
}
