// All that the program needs of the operating system beyond standard C.
#ifndef CLI_PLATFORM_H
#define CLI_PLATFORM_H

#include <stdbool.h>

// Readies the streams and signals. On Windows it replaces the arguments with UTF-8 ones.
void cli_start_platform(int *count, char ***words);

// Whether Ctrl-C was pressed. Pressing it again ends the program at once.
bool cli_interrupted(void);

// Whether standard error is a terminal that can redraw a line.
bool cli_has_terminal(void);

#endif
