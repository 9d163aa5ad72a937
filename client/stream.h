/* Creating, showing, listing, moving, reserving, revealing, exporting and deleting streams. */
#pragma once

void command_stream(void);
