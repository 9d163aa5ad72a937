/* A draw or a special function, from the command line to its values or their plot. */
#pragma once

void command_values(void);
