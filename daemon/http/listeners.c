#include "http/listeners.h"

#include <errno.h>
#include <fcntl.h>
#include <netdb.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <systemd/sd-daemon.h>
#include <unistd.h>

#include "base/log.h"
#include "codec/number/number_read.h"

union address {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
    struct sockaddr_un local;
};

static bool is_loopback(const union address *address)
{
    const struct in6_addr *v6 = &address->v6.sin6_addr;

    if (address->any.sa_family == AF_INET)
        return ntohl(address->v4.sin_addr.s_addr) >> 24 == IN_LOOPBACKNET;
    return address->any.sa_family == AF_INET6 &&
           (IN6_IS_ADDR_LOOPBACK(v6) ||
            (IN6_IS_ADDR_V4MAPPED(v6) && v6->s6_addr[12] == IN_LOOPBACKNET));
}

/* Takes over a listening socket. */
static bool add(struct listeners *listeners, int fd, const char *own_path)
{
    union address address = {0};
    socklen_t length = sizeof address;
    char host[64] = "", port[8] = "";

    if (listeners->count == LISTENERS_MAX) {
        close(fd);
        return log_failure("there may be at most %d listeners", LISTENERS_MAX);
    }
    fcntl(fd, F_SETFL, fcntl(fd, F_GETFL) | O_NONBLOCK);
    getsockname(fd, &address.any, &length);

    struct listener *listener = &listeners->at[listeners->count++];
    *listener = (struct listener){.fd = fd,
                                  .is_unix = address.any.sa_family == AF_UNIX,
                                  .is_loopback = is_loopback(&address),
                                  .own_path = own_path};
    struct text name = TEXT_OVER(listener->address);
    if (listener->is_unix) {
        text_printf(&name, "unix:%.108s", address.local.sun_path);
    } else {
        getnameinfo(&address.any, length, host, sizeof host, port, sizeof port,
                    NI_NUMERICHOST | NI_NUMERICSERV);
        text_printf(&name, strchr(host, ':') ? "[%s]:%s" : "%s:%s", host, port);
    }
    return true;
}

/* Returns the socket, or -1 with errno set. */
static int listen_at(const struct sockaddr *address, socklen_t length)
{
    int fd = socket(address->sa_family, SOCK_STREAM | SOCK_CLOEXEC, 0), on = 1;

    if (fd < 0)
        return -1;
    setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    if (address->sa_family == AF_INET6)
        setsockopt(fd, IPPROTO_IPV6, IPV6_V6ONLY, &on, sizeof on);
    if (bind(fd, address, length) == 0 && listen(fd, SOMAXCONN) == 0)
        return fd;

    int cause = errno;
    close(fd);
    errno = cause;
    return -1;
}

/* A killed daemon leaves its socket file behind. Anything else at the path is left alone. */
static void remove_if_stale(const union address *address)
{
    int probe = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    struct stat status;

    if (probe < 0)
        return;
    if (lstat(address->local.sun_path, &status) == 0 && S_ISSOCK(status.st_mode) &&
        connect(probe, &address->any, sizeof address->local) != 0 && errno == ECONNREFUSED)
        unlink(address->local.sun_path);
    close(probe);
}

static bool open_unix(struct listeners *listeners, const char *path)
{
    union address address = {.local.sun_family = AF_UNIX};

    if (!*path || strlen(path) >= sizeof address.local.sun_path)
        return log_failure("--listen unix:%s: the path must have 1 to 107 bytes", path);
    COPY_STRING(address.local.sun_path, path);
    remove_if_stale(&address);

    int fd = listen_at(&address.any, sizeof address.local);
    if (fd < 0)
        return log_failure("cannot listen on unix:%s: %m", path);
    /* As with loopback, any local user may connect. Each is a client of their own. */
    chmod(path, 0666);
    return add(listeners, fd, path);
}

static bool open_tcp(struct listeners *listeners, const char *given)
{
    const char *colon = strrchr(given, ':');
    uint64_t number;
    char host[256], port[8];

    if (!colon || strchr(given, '/') || read_unsigned(span_of(colon + 1), &number) ||
        number > 65535)
        return log_failure("--listen \"%s\" must be HOST:PORT, such as " DEFAULT_LISTEN
                           " or [::1]:7464, or unix:PATH",
                           given);

    int bracket = given[0] == '[' && colon[-1] == ']';
    snprintf(host, sizeof host, "%.*s", (int)(colon - given) - 2 * bracket, given + bracket);
    snprintf(port, sizeof port, "%u", (unsigned)number);

    struct addrinfo wanted = {.ai_flags = AI_PASSIVE, .ai_socktype = SOCK_STREAM}, *found;
    int result = getaddrinfo(*host ? host : NULL, port, &wanted, &found);
    if (result != 0)
        return log_failure("cannot listen on %s: %s", given, gai_strerror(result));

    /* "localhost" may name an address twice, or one whose family is switched off. */
    size_t before = listeners->count;
    bool sound = true;
    for (const struct addrinfo *at = found; at && sound; at = at->ai_next) {
        bool repeated = false;
        for (const struct addrinfo *earlier = found; earlier != at; earlier = earlier->ai_next)
            repeated |= earlier->ai_addrlen == at->ai_addrlen &&
                        memcmp(earlier->ai_addr, at->ai_addr, at->ai_addrlen) == 0;
        if (repeated)
            continue;

        int fd = listen_at(at->ai_addr, at->ai_addrlen);
        sound =
            fd >= 0 ? add(listeners, fd, NULL) : errno == EADDRNOTAVAIL || errno == EAFNOSUPPORT;
    }
    if (!sound || listeners->count == before)
        sound = log_failure("cannot listen on %s: %m", given);
    freeaddrinfo(found);
    return sound;
}

bool listeners_open(struct listeners *listeners, const struct option_list *addresses)
{
    int inherited = sd_listen_fds(0);

    listeners->count = 0;
    for (int fd = SD_LISTEN_FDS_START; fd < SD_LISTEN_FDS_START + inherited; fd++) {
        if (sd_is_socket(fd, AF_UNSPEC, SOCK_STREAM, 1) <= 0)
            return log_failure("inherited file %d is not a listening stream socket", fd);
        if (!add(listeners, fd, NULL))
            return false;
    }
    for (size_t i = 0; i < addresses->count; i++) {
        const char *given = addresses->at[i];
        bool is_unix = span_starts_with(span_of(given), "unix:");
        if (!(is_unix ? open_unix(listeners, given + strlen("unix:")) : open_tcp(listeners, given)))
            return false;
    }
    return listeners->count > 0 || open_tcp(listeners, DEFAULT_LISTEN);
}

void listeners_close(struct listeners *listeners)
{
    for (; listeners->count > 0; listeners->count--) {
        const struct listener *listener = &listeners->at[listeners->count - 1];
        if (listener->own_path)
            unlink(listener->own_path);
        close(listener->fd);
    }
}
