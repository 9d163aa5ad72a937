"""A sealed stream's HTTP replies, as `curl -i` or `curl -D` saves them."""
import io
import re
from collections.abc import Iterator
from typing import Any, NamedTuple
from urllib.parse import parse_qsl

import numpy as np

from ._documents import Unreadable, documents_in, members_once

# A binary body does not end its line, so the next reply may start anywhere.
STATUS_LINE = re.compile(rb"HTTP/\d(?:\.\d)? (\d{3})[^\n]*\n?")
END_OF_HEAD = re.compile(rb"^\r*\n", re.M)
HEADER = re.compile(r"([\w!#$%&'*+.^`|~-]+):(.*)")
DIGEST = re.compile(rb"[0-9a-f]{64}", re.I)


class Message(NamedTuple):
    status: int
    headers: list[tuple[str, str]]  # with names in lower case
    body: bytes


def headers_in(path: str, head: bytes) -> Iterator[tuple[str, str]]:
    for line in head.decode("latin-1").split("\n"):
        if found := HEADER.fullmatch(line):
            yield found[1].lower(), found[2].strip()
        elif line.strip():
            raise Unreadable(f"{path} has a line among its headers that is none: {line[:40]!a}")


def messages_in(path: str, content: bytes) -> Iterator[Message]:
    before, *pieces = STATUS_LINE.split(content)
    if before:
        raise Unreadable(f"{path} does not begin with a status line, such as HTTP/1.1 200 OK")
    for status, rest in zip(pieces[::2], pieces[1::2]):
        head, *body = END_OF_HEAD.split(rest, maxsplit=1)
        yield Message(int(status), list(headers_in(path, head)), b"".join(body))


def told_by_headers(path: str, message: Message) -> dict[str, Any]:
    """Each Rngd- header, as the member of a JSON reply that says the same."""
    try:
        told = members_once([(name.removeprefix("rngd-"), value)
                             for name, value in message.headers if name.startswith("rngd-")])
        if "state" in told:
            told["state"] = members_once(parse_qsl(told["state"], keep_blank_values=True,
                                                   strict_parsing=True))
    except ValueError as error:
        raise Unreadable(f"{path} has Rngd- headers that cannot be read: {error}") from None
    if "shape" in told:
        told["shape"] = re.findall(r"[^,\s]+", told["shape"])
    return told


def body_of(message: Message) -> bytes:
    """Less any blanks that were added in saving it. A binary body may have some of its own."""
    length = dict(message.headers).get("content-length", "")
    size = int(length) if re.fullmatch(r"[0-9]{1,18}", length) else None
    if size is not None and size <= len(message.body) and not message.body[size:].strip():
        return message.body[:size]
    return message.body if message.body.strip() else b""


def values_in_npy(path: str, body: bytes) -> Any:
    file = io.BytesIO(body)
    try:
        values = np.load(file, allow_pickle=False)
    except (ValueError, MemoryError, OverflowError) as error:
        raise Unreadable(f"{path} has a .npy body that is cut short or damaged: {error}") from None
    if file.read().strip():
        raise Unreadable(f"{path} has something after the values of a .npy body")
    return values.tolist()


def told_by_body(path: str, message: Message) -> list[Any]:
    """As JSON replies. Raw values stay bytes, since only their draw knows their type."""
    body = body_of(message)
    if not body:
        return []
    if dict(message.headers).get("content-type", "").startswith("application/octet-stream"):
        return [{"values": body}]
    if body.startswith(np.lib.format.MAGIC_PREFIX):
        return [{"values": values_in_npy(path, body)}]

    text = body.decode(errors="surrogateescape")
    if text.lstrip().startswith("{"):
        return documents_in(path, text)
    rows = [re.split(r"\s*,\s*|\s+", line.strip()) for line in text.splitlines() if line.strip()]
    return [{"values": rows}] if rows else []


def replies_in_messages(path: str, content: bytes) -> Iterator[list[Any]]:
    """Each is all that its head and its body told. Refusals and interim replies tell nothing."""
    for message in messages_in(path, content):
        headers = told_by_headers(path, message)
        if not headers and message.status // 100 != 2 and not DIGEST.search(message.body):
            continue
        bodies = told_by_body(path, message)
        if headers:
            yield [headers, *bodies[:1]]
        yield from ([document] for document in bodies[bool(headers):])
