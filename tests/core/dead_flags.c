/* Prints each given offset in a file's code at which the flags are held to be dead. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "valgrind/flags.h"

int main(int count, char **arguments)
{
    int fd = count == 2 ? open(arguments[1], O_RDONLY) : -1;
    size_t size = (size_t)lseek(fd, 0, SEEK_END);
    mm_addr start = (mm_addr)mmap(NULL, size, PROT_READ, MAP_PRIVATE, fd, 0);
    for (char line[32]; fgets(line, sizeof line, stdin);)
        if (mm_flags_are_dead_at(start + strtoul(line, NULL, 10), start, start + size))
            (void)fputs(line, stdout);
    return 0;
}
