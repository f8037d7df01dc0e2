/* Built twice: with STRIPPED as code that has only frame pointers, like a JIT's. */
#include "support.h"

void *generated(void *(*callback)(void));

#ifdef STRIPPED
void *generated(void *(*callback)(void)) { return keep(callback()); }
#else
FRAME void *runtime(void) { return malloc(5000); }
FRAME void *interpreter(void) { return generated(runtime); }

int main(void) { return !interpreter(); }
#endif
