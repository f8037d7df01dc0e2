/* Leaves out passes of VEX that exist for tools which add a lot of code. The linker sends calls
   from VEX's driver here, for each function that configure found; calls within its optimiser are
   not affected. Translation is most of the time that a large program takes. */
#include "tool_api.h"

#define INSTEAD_OF(name) __asm__("__wrap_" #name)

void mm_skip_check(void) INSTEAD_OF(sanityCheckIRSB);
void mm_skip_check(void) {}

Bool mm_assume_flat(void) INSTEAD_OF(isFlatIRSB);
Bool mm_assume_flat(void) { return True; }

void mm_keep_dead_code(void) INSTEAD_OF(do_deadcode_BB);
void mm_keep_dead_code(void) {}

IRSB *mm_keep_constants(IRSB *block) INSTEAD_OF(cprop_BB);
IRSB *mm_keep_constants(IRSB *block) { return block; }
