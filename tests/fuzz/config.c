/* No config file gives a setting outside its range. */
#include "cli/command_line.h"
#include "cli/config_file.h"
#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = copy_of(data, size);
    struct options options = {.threads = 1};

    if (options_parse_config(&options, "fuzz", text, size)) {
        require(options.threads >= 1 && options.threads <= 1024 && options.rate_limit >= 0);
        for (size_t i = 0; i < options.listen.count; i++)
            require(strlen(options.listen.at[i]) > 0);
    }
    free(text);
    return 0;
}
