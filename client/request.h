/* A draw or a special function, from the command line to its values or their plot. */
#ifndef RNGD_CLIENT_REQUEST_H
#define RNGD_CLIENT_REQUEST_H

void command_values(void);

#endif
