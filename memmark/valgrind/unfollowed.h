/* Programs that were started without --trace-children=yes. A fork that goes on to exec has no file,
   so it tells its ancestors through a shared page. */
#ifndef MM_VG_UNFOLLOWED_H
#define MM_VG_UNFOLLOWED_H

void mm_unfollowed_init(void);

/* Before an exec, and after one that failed. */
void mm_unfollowed_add(const char *path);
void mm_unfollowed_take_back(void);

void mm_unfollowed_note(void);

#endif
