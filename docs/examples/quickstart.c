/* Loads records, sorts a copy of them, and answers queries. Where is the peak, and what stays? */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <valgrind/memmark.h>

enum { RECORDS = 20000, RECORD_B = 400, QUERIES = 100, ANSWER_B = 30000 };

static char *records[RECORDS];
static char *answers[QUERIES];

static void load(void)
{
    for (int i = 0; i < RECORDS; i++) {
        records[i] = calloc(1, RECORD_B);
        snprintf(records[i], RECORD_B, "record %d", i * 7919 % RECORDS);
    }
}

static int by_text(const void *left, const void *right) { return strcmp(left, right); }

static void sort(void)
{
    char(*copy)[RECORD_B] = malloc(RECORDS * sizeof *copy);
    for (int i = 0; i < RECORDS; i++)
        memcpy(copy[i], records[i], RECORD_B);
    qsort(copy, RECORDS, RECORD_B, by_text);
    for (int i = 0; i < RECORDS; i++)
        memcpy(records[i], copy[i], RECORD_B);
    free(copy);
}

/* The answers are never freed. */
static void answer(int query)
{
    answers[query] = calloc(1, ANSWER_B);
    for (int i = 0; i < RECORDS; i++)
        answers[query][i] = (char)(records[i][7 + query % 4] == '7');
}

int main(void)
{
    VALGRIND_MEMMARK("load");
    load();

    VALGRIND_MEMMARK("sort");
    sort();

    VALGRIND_MEMMARK("query");
    for (int query = 0; query < QUERIES; query++)
        answer(query);

    VALGRIND_MEMMARK("clean up");
    for (int i = 0; i < RECORDS; i++)
        free(records[i]);
    return 0;
}
