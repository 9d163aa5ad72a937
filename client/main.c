/* rngd-client. It knows no distribution or function by name: the daemon judges every field. */
#include "config.h"

#include <errno.h>
#include <signal.h>

#include "client.h"

static void run_command(void)
{
    if (!words[0])
        die(EXIT_USAGE, "name a distribution, `special` or `stream`; see --help");
    http_open();
    if (same_name(words[0], "special"))
        command_special();
    else if (same_name(words[0], "stream"))
        command_stream();
    else
        command_draw();
}

int main(int argc, char **argv)
{
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    arguments_parse(argc, argv);
    if (option("version"))
        puts("rngd-client " PACKAGE_VERSION);
    else if (option("help"))
        command_help();
    else
        run_command();
    if (fflush(stdout) != 0 && errno != EPIPE)
        die(EXIT_FAILURE, "cannot write the output: %m");
    return EXIT_SUCCESS;
}
