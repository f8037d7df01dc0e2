#include "output.h"

#include "host.h"

enum { FULL = 128 << 10 };

mm_text mm_out;

void mm_out_send(void)
{
    if (mm_out.count)
        mm_host_write(mm_out.items, mm_out.count);
    mm_out.count = 0;
}

void mm_out_send_if_full(void)
{
    if (mm_out.count >= FULL)
        mm_out_send();
}

void mm_out_end_record(void)
{
    mm_put(&mm_out, "#.\n");
    mm_out_send_if_full();
}
