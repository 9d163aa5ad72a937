/* A temporary folder for each test. */
#ifndef RNGD_TESTS_SCRATCH_H
#define RNGD_TESTS_SCRATCH_H

/* A checked fixture: the test runs inside the folder. */
void scratch_enter(void);
void scratch_leave(void);
void remove_tree(const char *path);

#endif
