/* Draws, from a state or from a stream. */
#include "client.h"

void command_draw(void)
{
    static struct call call = {.method = "POST"};
    const char *stream = option("stream"), *size = field("shape") ? field("shape") : field("count");

    if (word_count > 1)
        die(EXIT_USAGE,
            "\"%s\" needs a name before it, as in --count 5; see `rngd-client %s --help`", words[1],
            words[0]);

    struct buffer files = arguments_as_parts(true);
    if (option("input") || (!files.length && (option("column") || option("decimal"))))
        die(EXIT_USAGE,
            "--input, --column and --decimal go with `special`; a parameter takes @FILE");
    if (option("retry-key") && !stream)
        die(EXIT_USAGE, "--retry-key goes with --stream");

    if (stream)
        retry_key_add(&call, size ? values_in_shape(size) : 0);
    call.target =
        text_of("/v1%s/sample/%s?", stream ? text_of("/streams/%s", http_segment(stream)) : "",
                http_segment(words[0]));
    call_set_body(&call, files, fields_as_form());
    values_deliver(&call, stream ? FROM_STREAM : FROM_STATE, values_fetch);
    retry_key_retire();
}
