/* The commands that vgdb and gdb's `monitor` can give. */
#ifndef MM_VG_MONITOR_H
#define MM_VG_MONITOR_H

#include "core/base.h"

/* False when the command is not ours. */
bool mm_handle_monitor_command(const char *line);

#endif
