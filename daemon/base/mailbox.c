#include "base/mailbox.h"

#include <sys/eventfd.h>
#include <unistd.h>

void mailbox_init(struct mailbox *mailbox)
{
    *mailbox = (struct mailbox){.doorbell = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC),
                                .posting = PTHREAD_MUTEX_INITIALIZER};
    queue_init(&mailbox->queue);
}

void mailbox_destroy(struct mailbox *mailbox)
{
    pthread_mutex_lock(&mailbox->posting);
    pthread_mutex_unlock(&mailbox->posting);
    mailbox_run(mailbox);
    close(mailbox->doorbell);
    queue_destroy(&mailbox->queue);
}

void mailbox_post(struct mailbox *mailbox, struct task *task)
{
    /* The task may be its reader's last, and be run before the bell is rung. */
    pthread_mutex_lock(&mailbox->posting);
    if (queue_push(&mailbox->queue, task)) {
        mailbox->has_mail = true;
        mailbox_ring(mailbox);
    }
    pthread_mutex_unlock(&mailbox->posting);
}

void mailbox_ring(const struct mailbox *mailbox)
{
    eventfd_write(mailbox->doorbell, 1);
}

void mailbox_run(struct mailbox *mailbox)
{
    struct task *tasks;
    eventfd_t rings;

    mailbox->has_mail = false;
    eventfd_read(mailbox->doorbell, &rings);
    queue_take(&mailbox->queue, SIZE_MAX, 0, &tasks);
    tasks_run(tasks);
}
