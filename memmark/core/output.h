/* The text on its way to the file. */
#ifndef MM_OUTPUT_H
#define MM_OUTPUT_H

#include "text.h"

extern mm_text mm_out;

void mm_out_send(void);

/* Call between lines of a record that may be long. */
void mm_out_send_if_full(void);

void mm_out_end_record(void);

#endif
