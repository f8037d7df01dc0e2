#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "commands.h"
#include "core/memory.h"
#include "linux/system.h"

int mm_run_under_valgrind(char **options, char **program)
{
    char *folder = mm_private_path("");
    if (!folder)
        return MM_CANNOT_RUN;
    setenv("VALGRIND_LIB", folder, true);
    free(folder);
    MM_VECTOR(char *) command = {0};
    MM_PUSH(command, MEMMARK_VALGRIND);
    MM_PUSH(command, "--tool=memmark");
    for (char **word = options; *word; word++)
        if (word >= program || !mm_equal(*word, "--valgrind"))
            MM_PUSH(command, *word);
    MM_PUSH(command, NULL);
    execv(MEMMARK_VALGRIND, command.items);
    mm_say("cannot run " MEMMARK_VALGRIND ": %s", strerror(errno));
    return MM_NOT_FOUND;
}
