/* Takes markers from `memmark --mark`, from the program's own user and from root. */
#ifndef MM_LISTENER_H
#define MM_LISTENER_H

/* A caller who is waiting, or -1. It starts listening as soon as the name is free, which after an
   exec takes a moment. */
int mm_listener_accept(void);

/* Sets the caller's marker, and answers. Call when the events before it have been read. */
void mm_listener_serve(int caller);

void mm_listener_close(void);

#endif
