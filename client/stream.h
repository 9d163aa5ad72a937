/* Creating, showing, listing, moving, reserving, revealing, exporting and deleting streams. */
#ifndef RNGD_CLIENT_STREAM_H
#define RNGD_CLIENT_STREAM_H

void command_stream(void);

#endif
