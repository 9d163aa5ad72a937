/* rngd-client. It knows no distribution or function by name: the daemon judges every field. */
#include "config.h"

#include <signal.h>

#include "arguments.h"
#include "files.h"
#include "help.h"
#include "output.h"
#include "pieces.h"
#include "plot.h"
#include "request.h"
#include "stream.h"

static void command_values(void)
{
    static struct call call = {.method = "POST"};
    const char *format = output_format();
    const bool plots = option("plot"), is_terminal = isatty(STDOUT_FILENO);
    const struct delivery delivery = {
        .format = format,
        .take_preamble = output_write,
        .take_values = plots ? plot_take : output_write,
        .share = 1,
        .shows_progress = isatty(STDERR_FILENO) && (plots || !is_terminal),
    };

    if (plots && (option("output") || option("format") || option("show-ids")))
        die(EXIT_USAGE, "--plot shows a histogram in place of the values, so it takes no --output, "
                        "--format or --show-ids");
    if (format_is_binary(format) && is_terminal)
        die(EXIT_USAGE, "%s is binary; add --output FILE, or send it down a pipe", format);
    (same_name(words[0], "special") ? request_function : request_draw)(&call);
    call.target = text_of("%s?format=%s%s", call.target, http_escape(format),
                          option("show-ids") ? "&show_ids=true" : "");
    arguments_warn_of_unused();

    if (!pieces_fetch(&call, delivery))
        die(EXIT_FAILURE, "%s%s", http_failure,
            bytes_delivered == 0 || plots || *output_draft
                ? ""
                : ". Discard what was written: a rerun starts from the first value");
    if (delivery.shows_progress)
        fputs(WIPE_LINE, stderr);
    if (plots)
        plot_print();
}

int main(int argc, char **argv)
{
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    arguments_parse(argc, argv);
    if (option("version")) {
        puts("rngd-client " PACKAGE_VERSION);
    } else if (option("help")) {
        http_open(read_key());
        command_help();
    } else if (words[0]) {
        http_open(read_key());
        output_open();
        (same_name(words[0], "stream") ? command_stream : command_values)();
    } else {
        die(EXIT_USAGE, "name a distribution, `special` or `stream`; see --help");
    }
    output_finish();
    return EXIT_SUCCESS;
}
