/* Takes the public header's requests. */
#ifndef MM_REQUEST_HOOK_H
#define MM_REQUEST_HOOK_H

void mm_request_hook_init(void);

#endif
