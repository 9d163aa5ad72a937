/* Tasks for a thread that sleeps in epoll. */
#ifndef RNGD_MAILBOX_H
#define RNGD_MAILBOX_H

#include <stdatomic.h>

#include "base/queue.h"

struct mailbox {
    int doorbell; /* readable while there is mail; -1 if it could not be made */
    atomic_bool has_mail;
    struct queue queue;
    pthread_mutex_t posting;
};

void mailbox_init(struct mailbox *mailbox);

/* Waits for any post that is under way, and runs what is left. */
void mailbox_destroy(struct mailbox *mailbox);

/* Any thread may call these. */
void mailbox_post(struct mailbox *mailbox, struct task *task);
void mailbox_ring(const struct mailbox *mailbox);

void mailbox_run(struct mailbox *mailbox);

#endif
