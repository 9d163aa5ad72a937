/* A function's arguments, sent whole or, if they are too large for one request, in pieces. */
#include "client.h"

#define PIECE_MAX ((size_t)1 << 20)

/* If an argument's bytes ever spell it, the daemon refuses that argument as cut short. */
#define BOUNDARY "rngd-client-7f3b9c1e5a2d48f6"

static struct input input;

static void add_array(struct buffer *body, const struct npy_file *array, size_t first, size_t count)
{
    size_t size = array->element_size;
    const char *type = text_of("%c%c%zu", array->big_endian ? '>' : '<', array->kind, size);

    buffer_add_npy_header(body, type,
                          count == array->count ? text_of_axes(array->axes, array->rank)
                                                : text_of("%zu", count));
    for (size_t i = first; i < first + count; i++)
        buffer_add_bytes(body, npy_file_element(array, i), size);
}

/* Two arrays go as the files of a form. */
static void set_body(struct call *call, size_t first, size_t count)
{
    static struct buffer body;
    bool is_form = input.count > 1;

    body.length = 0;
    for (size_t i = 0; i < input.count; i++) {
        if (is_form)
            buffer_add(&body, text_of("--" BOUNDARY
                                      "\r\nContent-Disposition: form-data; name=\"%s\"\r\n\r\n",
                                      input.names[i]));
        add_array(&body, &input.arrays[i], first, count);
        if (is_form)
            buffer_add(&body, i + 1 < input.count ? "\r\n" : "\r\n--" BOUNDARY "--\r\n");
    }
    call->headers[0] = is_form ? "Content-Type: multipart/form-data; boundary=" BOUNDARY : NULL;
    call->body = body.at;
    call->body_length = body.length;
}

static bool fetch_pieces(struct call *call, struct delivery whole)
{
    struct delivery delivery = join_open(whole, &input);
    size_t total = input.arrays->count, most = total / 2 < PIECE_MAX ? total / 2 : PIECE_MAX;

    for (size_t first = 0; first < total && most > 0;) {
        size_t count = total - first < most ? total - first : most;

        set_body(call, first, count);
        delivery.part_done = (double)first / (double)total;
        delivery.part_left = (double)(total - first - count) / (double)total;
        if (values_fetch(call, delivery))
            first += count;
        else
            most = call->is_too_large ? count / 2 : 0;
    }
    return most > 0;
}

static bool fetch(struct call *call, struct delivery delivery)
{
    if (input.arrays->count > PIECE_MAX)
        return fetch_pieces(call, delivery);
    set_body(call, 0, input.arrays->count);
    if (values_fetch(call, delivery))
        return true;
    /* A list in an option would have to be cut as well. */
    return call->is_too_large && !strstr(call->target, "%2C") && fetch_pieces(call, delivery);
}

void pieces_deliver(struct call *call, const struct input *given)
{
    input = *given;
    values_deliver(call, FROM_FUNCTION, fetch);
}
