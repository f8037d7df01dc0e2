/* Takes markers from `memmark --mark`, from the program's own user and from root. */
#ifndef MM_LISTENER_H
#define MM_LISTENER_H

/* Starts listening if the name is free. */
void mm_listener_open(void);

/* A caller who is waiting, or -1. */
int mm_listener_accept(void);

/* Sets the caller's marker, and answers. Call when the events before it have been read. */
void mm_listener_serve(int caller);

void mm_listener_close(void);

#endif
