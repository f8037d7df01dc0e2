/* The program's client requests: the public header's, and Valgrind's own for custom allocators. */
#ifndef MM_VG_CLIENT_REQUESTS_H
#define MM_VG_CLIENT_REQUESTS_H

#include "guest.h"

Bool mm_handle_client_request(ThreadId tid, UWord *words, UWord *result);

/* Generated code calls this at each request, which ends before `next`. It takes those that have no
   result, and leaves the others to the scheduler, which calls the function above. */
void mm_on_client_request(mm_guest *guest, mm_addr next);

#endif
