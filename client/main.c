/* rngd-client. It knows no distribution or function by name: the daemon judges every field. */
#include "config.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>

#include "commands.h"

static void run(const struct arguments *arguments)
{
    const char *command = arguments->words[0];

    if (!command && !arguments->help)
        die(EXIT_USAGE, "name a distribution, `special` or `stream`; see --help");
    http_open(arguments);
    if (arguments->help)
        command_help(arguments);
    else if (same_name(command, "special"))
        command_special(arguments);
    else if (same_name(command, "stream"))
        command_stream(arguments);
    else
        command_draw(arguments);
}

int main(int argc, char **argv)
{
    struct arguments arguments;

    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    arguments_parse(&arguments, argc, argv);
    if (arguments.version)
        puts("rngd-client " PACKAGE_VERSION);
    else
        run(&arguments);
    arguments_free(&arguments);
    if (fflush(stdout) != 0 && errno != EPIPE)
        die(EXIT_FAILURE, "cannot write the output: %m");
    return EXIT_SUCCESS;
}
