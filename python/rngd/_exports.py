"""The files that an auditor is given: a sealed stream's export, and receipts."""
import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import parse_qsl

# As it is typed, as the client shows it, or as a table's row, which R and pandas number.
RECEIPT_TEXT = re.compile(r'(?:rngd-client: the receipt is |"?\d+"?[,;\s]+)?'
                          r'"?(?P<entry>\d{1,19})"?\s*[:,;\s]\s*"?(?P<digest>[0-9a-f]{64})"?', re.I)
HEADER_OR_BLANK = re.compile(r"\W*entry\W+digest\W*|\W*", re.I)


class Unreadable(Exception):
    """An input is not what it should be, so nothing was checked."""


class Export(NamedTuple):
    commitment: bytes
    secret: bytes | None
    entries: list[Any]
    head: dict[str, Any]  # the daemon's word on the stream, which no digest covers


class Receipt(NamedTuple):
    source: str
    entry: int  # -1 from a stream with no draws, which vouches only for its commitment
    digest: bytes
    reply: dict[str, Any]  # as much of the daemon's as was kept


def bytes_of(text: Any) -> bytes | None:
    """256 bits in hex, or None if it is anything else."""
    is_hex = isinstance(text, str) and re.fullmatch(r"[0-9a-f]{64}", text.strip(), re.I)
    return bytes.fromhex(text) if is_hex else None


def read_text(path: str) -> str:
    """In any encoding that JSON may have. "-" is standard input."""
    try:
        content = sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes()
        return content.decode(json.detect_encoding(content), errors="surrogateescape")
    except OSError as error:
        raise Unreadable(f"cannot read {path}: {error.strerror}") from None
    except UnicodeError as error:
        raise Unreadable(f"{path} is cut short, or is not text: {error}") from None


def documents_in(path: str, text: str) -> list[Any]:
    """The JSON texts that follow one another."""
    decoder, blanks, at = json.JSONDecoder(), re.compile(r"[\s\ufeff]*"), 0
    documents = []
    try:
        while (gap := blanks.match(text, at)) and gap.end() < len(text):
            document, at = decoder.raw_decode(text, gap.end())
            documents.append(document)
    except (ValueError, RecursionError) as error:
        raise Unreadable(f"{path} is cut short, or is not JSON: {error}") from None
    return documents


def read_export(path: str) -> Export:
    match documents_in(path, read_text(path)):
        case [{"commitment": commitment, "entries": list(entries)} as document]:
            head = dict(document)
            promised, secret = bytes_of(commitment), bytes_of(head.get("secret"))
        case _:
            raise Unreadable(f"{path} is not an export, with a commitment and a list of entries; "
                             "`rngd-client stream export NAME` writes one")
    if not promised:
        raise Unreadable(f"the commitment in {path} is not 64 hex digits")
    if not secret and (head.get("secret") is not None or head.get("status") == "revealed"):
        raise Unreadable(f"the secret in {path} is missing, or is not 64 hex digits")
    return Export(promised, secret, entries, head)


def unboxed(value: Any) -> Any:
    """R saves a number as a list of one, or a list of one as a number."""
    if isinstance(value, dict):
        return {name: unboxed(member) for name, member in value.items()}
    return unboxed(value[0]) if isinstance(value, list) and len(value) == 1 else value


def receipt_of(source: str, reply: Any) -> Receipt:
    members = unboxed(reply) if isinstance(reply, dict) else {}
    digest = bytes_of(members.get("digest"))
    # What a stream shows of itself vouches for its last entry.
    if "entry" not in members and isinstance(members.get("draws"), int):
        members["entry"] = members["draws"] - 1
    number = re.fullmatch(r"(-1|\d{1,19})(\.0)?", str(members.get("entry")))
    if not digest or not number:
        raise Unreadable(f"{source} holds something that is not a receipt: a sealed draw's JSON "
                         "reply, or a sealed stream's JSON")
    return Receipt(source, int(number[1]), digest, members)


def replies_in_messages(path: str, text: str) -> Iterator[Any]:
    """As curl -D or curl -i saves them. Those that were no sealed draw's are passed over."""
    for message in re.split(r"^HTTP/", text.replace("\r", ""), flags=re.M):
        head, _, body = message.partition("\n\n")
        found = re.findall(r"^Rngd-(Entry|Digest|State): *(\S*)", head, re.I | re.M)
        headers = {name.lower(): value for name, value in found}
        if not headers.keys() & {"entry", "digest"}:
            continue
        if body.lstrip().startswith("{"):
            yield from documents_in(path, body)
        elif "state" in headers:
            yield {**headers, "state": dict(parse_qsl(headers["state"]))}
        else:
            yield headers


def replies_in_lines(path: str, text: str) -> Iterator[dict[str, str]]:
    for number, line in enumerate(text.splitlines(), 1):
        if found := RECEIPT_TEXT.fullmatch(line.strip()):
            yield found.groupdict()
        elif not HEADER_OR_BLANK.fullmatch(line):
            raise Unreadable(f"{path} is not JSON, and its line {number} is not ENTRY:DIGEST")


def replies_in(path: str) -> list[Any]:
    text = read_text(path)
    if text.startswith("HTTP/"):
        return list(replies_in_messages(path, text))
    if not re.match(r"\s*[{\[]", text):
        return list(replies_in_lines(path, text))
    return [reply for document in documents_in(path, text)
            for reply in (document if isinstance(document, list) else [document])]


def read_receipts(given: str) -> list[Receipt]:
    """ENTRY:DIGEST; or a file of those, of draws' JSON replies, or of their headers."""
    if found := RECEIPT_TEXT.fullmatch(given.strip()):
        return [receipt_of("the command line", found.groupdict())]
    if re.fullmatch(r"(\d*:)?[0-9a-f]{32,}", given, re.I) and not Path(given).exists():
        raise Unreadable(f"{given} is not a file, or ENTRY:DIGEST with 64 hex digits")

    receipts = [receipt_of(given, reply) for reply in replies_in(given)]
    if not receipts:
        raise Unreadable(f"{given} holds no receipt")
    return receipts
