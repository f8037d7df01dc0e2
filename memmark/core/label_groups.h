/* Groups printf-style labels that differ only in their numbers. */
#ifndef MM_LABEL_GROUPS_H
#define MM_LABEL_GROUPS_H

#include "base.h"

/* `format` with the text that `label` has for each %s and %c, and its numeric conversions left as
   they are: "step 7 of mesh" from "step %d of %s" gives "step %d of mesh". When the label does not
   fit the format, it is its own group. The result lasts until the next call. */
const char *mm_label_group(const char *label, const char *format);

#endif
