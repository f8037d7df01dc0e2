#include "support.h"

FRAME void *temporary(void) { return malloc(40); }
FRAME void *overlapping(void) { return malloc(50); }

int main(void)
{
    for (int i = 0; i < 3000; i++)
        free(temporary());
    void *previous = NULL;
    for (int i = 0; i < 2000; i++) {
        void *next = overlapping();
        free(previous);
        previous = next;
    }
    return 0;
}
