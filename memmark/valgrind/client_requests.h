/* The program's client requests: the public header's, and Valgrind's own for custom allocators. */
#ifndef MM_VG_CLIENT_REQUESTS_H
#define MM_VG_CLIENT_REQUESTS_H

#include "core/base.h"
#include "tool_api.h"

Bool mm_handle_client_request(ThreadId tid, UWord *words, UWord *result);

bool mm_is_readable(mm_addr address);

#endif
