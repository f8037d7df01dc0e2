#include "run.h"

mm_run_state mm_run;
