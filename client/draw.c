/* Draws, and what happens to any reply of values. */
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

#include "commands.h"
#include "output.h"
#include "plot.h"

void deliver_values(const struct arguments *arguments, struct call *call)
{
    const char *format =
        arguments->format ? arguments->format : output_format_for(arguments->output);

    if (arguments->plot && (arguments->output || arguments->format))
        die(EXIT_USAGE, "--plot shows a histogram in place of the values, so it takes no --output "
                        "or --format");
    output_open(arguments->output);
    if (output_is_terminal() && (same_name(format, "npy") || same_name(format, "raw")))
        die(EXIT_USAGE, "%s is binary; add --output FILE, or send it down a pipe", format);

    if (call->retry_key) {
        static char advice[400];
        snprintf(advice, sizeof advice, RETRY_ADVICE, call->retry_key);
        output_set_advice(advice);
    }

    add_field(&call->target, "format", format);
    call->progress = isatty(STDERR_FILENO) && (arguments->plot || !output_is_terminal());
    if (!http_call(call, arguments->plot ? plot_take : output_write))
        die(EXIT_FAILURE, "%s", http_failure());
    output_finish();
    if (arguments->plot)
        plot_print();
}

static const char *choose_retry_key(const struct arguments *arguments)
{
    static char key[40];
    unsigned long long random[2];
    const char *chosen = arguments->retry_key;

    if (chosen && (!chosen[strspn(chosen, " \t")] || strpbrk(chosen, "\r\n")))
        die(EXIT_USAGE, "--retry-key must be one line of text");
    if (!chosen) {
        if (getrandom(random, sizeof random, 0) != sizeof random)
            die(EXIT_FAILURE, "cannot make a retry key: %m");
        snprintf(key, sizeof key, "%016llx%016llx", random[0], random[1]);
        chosen = key;
    }
    return chosen;
}

void command_draw(const struct arguments *arguments)
{
    struct call call = {.method = "POST"};

    if (arguments->word_count > 1)
        die(EXIT_USAGE,
            "\"%s\" needs a name before it, as in --count 5; see `rngd-client %s --help`",
            arguments->words[1], arguments->words[0]);
    if (arguments->input || arguments->column || arguments->decimal)
        die(EXIT_USAGE, "--input, --column and --decimal go with `special`");
    if (arguments->retry_key && !arguments->stream)
        die(EXIT_USAGE, "--retry-key goes with --stream");

    buffer_add(&call.target, "/v1");
    if (arguments->stream) {
        buffer_add(&call.target, "/streams");
        add_segment(&call.target, arguments->stream);
        call.retry_key = choose_retry_key(arguments);
    }
    buffer_add(&call.target, "/sample");
    add_segment(&call.target, arguments->words[0]);
    buffer_add(&call.target, "?");
    add_fields(&call.body, arguments);
    deliver_values(arguments, &call);
}
