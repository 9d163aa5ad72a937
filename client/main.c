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
#include "retry_key.h"
#include "stream.h"

static void deliver_values(struct call *call)
{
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
    arguments_warn_of_unused();

    call->target = text_of("%s?format=%s%s", call->target, http_escape(format),
                           option("show-ids") ? "&show_ids=true" : "");
    if (!pieces_fetch(call, delivery))
        die(EXIT_FAILURE, "%s%s", http_failure,
            bytes_delivered == 0 || plots || *output_draft
                ? ""
                : ". Discard what was written: a rerun starts from the first value");
    if (delivery.shows_progress)
        fputs(WIPE_LINE, stderr);
    if (plots)
        plot_print();
}

static void run_command(void)
{
    static struct call call = {.method = "POST"};

    if (!words[0])
        die(EXIT_USAGE, "name a distribution, `special` or `stream`; see --help");
    output_open();
    if (same_name(words[0], "stream")) {
        command_stream();
        return;
    }
    (same_name(words[0], "special") ? request_function : request_draw)(&call);
    deliver_values(&call);
}

int main(int argc, char **argv)
{
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    arguments_parse(argc, argv);
    if (option("version")) {
        puts("rngd-client " PACKAGE_VERSION);
    } else {
        http_open(read_key());
        (option("help") ? command_help : run_command)();
    }
    output_finish();
    retry_key_retire();
    return EXIT_SUCCESS;
}
