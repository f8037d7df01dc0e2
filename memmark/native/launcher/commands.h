/* What `memmark` can do. Each takes the arguments after its own name, and gives an exit status
   unless it has become the program. */
#ifndef MM_COMMANDS_H
#define MM_COMMANDS_H

enum { MM_USAGE_ERROR = 2, MM_CANNOT_RUN = 126, MM_NOT_FOUND = 127 };

/* `options` ends at `program`. */
int mm_run_natively(char **options, char **program);
int mm_run_under_valgrind(char **options, char **program);
int mm_send_marker(const char *label, const char *pid);

/* Our private folder, or a file in it; NULL after saying that it is missing. */
char *mm_private_path(const char *name);

#endif
