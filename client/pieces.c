/* A function's arguments, sent whole or, if they are too large for one request, in pieces. */
#include "client.h"

#define PIECE_MAX ((size_t)1 << 20)

static struct input input;

/* One array goes as the body, and more as the files of a form. */
static void set_body(struct call *call, size_t first, size_t count)
{
    static struct buffer body;
    bool is_form = input.count > 1 || input.other_files.length > 0;

    body.length = 0;
    if (input.other_files.length > 0)
        buffer_add_bytes(&body, input.other_files.at, input.other_files.length);
    for (size_t i = 0; i < input.count; i++) {
        if (is_form)
            form_open_part(&body, input.names[i]);
        buffer_add_array(&body, &input.arrays[i], first, count);
    }
    if (is_form)
        form_close(&body);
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
    /* An array in an option would have to be cut as well. */
    bool can_cut = !strstr(call->target, "%2C") && input.other_files.length == 0;

    if (can_cut && input.arrays->count > PIECE_MAX)
        return fetch_pieces(call, delivery);
    set_body(call, 0, input.arrays->count);
    if (values_fetch(call, delivery))
        return true;
    return call->is_too_large && can_cut && fetch_pieces(call, delivery);
}

void pieces_deliver(struct call *call, const struct input *given)
{
    input = *given;
    values_deliver(call, FROM_FUNCTION, fetch);
}
