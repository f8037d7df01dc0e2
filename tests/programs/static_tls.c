/* As a library, it needs TLS_BYTES of the loader's spare room. As a program, it loads one. */
#include "support.h"
#include <dlfcn.h>

#ifdef TLS_BYTES
static __thread char data[TLS_BYTES] __attribute__((tls_model("initial-exec")));

char *thread_data(void) { return data; }
#else
int main(int argc, char **argv)
{
    SAY("%s\n", dlopen(argv[1], RTLD_NOW) ? "loaded" : dlerror());
    return 0;
}
#endif
