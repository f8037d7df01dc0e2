/* Valgrind places mappings within 128 GiB that it shares with the program, and the driver reserves
   more address space than that for a large card. Valgrind does honour a hint beyond it. */
#ifndef MM_CUDA_VALGRIND_RESERVATIONS_H
#define MM_CUDA_VALGRIND_RESERVATIONS_H

#include <link.h>

/* Gives such a hint to the large mappings of this driver, unless one of its own can be honoured. */
void mm_cuda_widen_reservations(const struct dl_phdr_info *driver);

#endif
