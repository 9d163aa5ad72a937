/* rngd-server: the daemon, and its admin commands. */
#include <signal.h>
#include <stdlib.h>

#include "base/log.h"
#include "cli/commands.h"
#include "cli/option_table.h"

static int run(const struct options *options)
{
    if (options->help)
        options_print_help(stdout);
    else if (options->version)
        printf("rngd-server %s (%s)\n", rngd_version(), rngd_backend());
    else
        return options->words.count ? administer(options) : serve(options);
    return EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
    struct options options;

    /* A closed socket or a file size limit should fail one write, not end the process. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    log_open();

    int status = options_load(&options, argc, argv) ? run(&options) : EXIT_USAGE;
    options_free(&options);
    if (fflush(stdout) != 0) {
        log_line(LOG_ERR, "cannot write the output: %m");
        return EXIT_FAILURE;
    }
    return status;
}
