"""The files that an auditor is given: a sealed stream's export, and receipts."""
import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

RECEIPT_TEXT = re.compile(r"(\d{1,19}):([0-9a-f]{64})", re.I)


class Unreadable(Exception):
    """An input is not what it should be, so nothing was checked."""


class Export(NamedTuple):
    commitment: bytes
    secret: bytes | None
    entries: list[Any]
    head: dict[str, Any]  # the daemon's word on the stream, which no digest covers


class Receipt(NamedTuple):
    source: str
    entry: int
    digest: bytes
    reply: dict[str, Any]  # the draw's JSON, if that was kept


def bytes_of(text: Any) -> bytes | None:
    """256 bits in hex, or None if it is anything else."""
    is_hex = isinstance(text, str) and re.fullmatch(r"[0-9a-f]{64}", text.strip(), re.I)
    return bytes.fromhex(text) if is_hex else None


def each_document(text: str) -> Iterator[Any]:
    decoder, blanks, at = json.JSONDecoder(), re.compile(r"\s*"), 0
    while (gap := blanks.match(text, at)) and gap.end() < len(text):
        document, at = decoder.raw_decode(text, gap.end())
        yield document


def read_documents(path: str) -> list[Any]:
    """The JSON texts in a file, one after another. "-" is standard input."""
    try:
        content = sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes()
        try:
            return [json.loads(content)]
        except json.JSONDecodeError as error:
            return list(each_document(error.doc))
    except OSError as error:
        raise Unreadable(f"cannot read {path}: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        raise Unreadable(f"{path} is cut short, or is not JSON: {error}") from None


def read_export(path: str) -> Export:
    match read_documents(path):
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


def receipt_of(source: str, reply: Any) -> Receipt:
    members = reply if isinstance(reply, dict) else {}
    digest = bytes_of(members.get("digest"))
    # What a stream shows of itself vouches for its last entry.
    if "entry" not in members and isinstance(members.get("draws"), int):
        members = {"entry": members["draws"] - 1}
    number = re.fullmatch(r"(\d{1,19})(\.0)?", str(members.get("entry")))
    if not digest or not number:
        raise Unreadable(f"{source} holds something that is not a receipt: a sealed draw's JSON "
                         "reply, or the JSON of a stream that has made a draw")
    return Receipt(source, int(number[1]), digest, members)


def read_receipts(given: str) -> list[Receipt]:
    """ENTRY:DIGEST, or a file of draws' JSON replies, alone or in lists."""
    if found := RECEIPT_TEXT.fullmatch(given.strip()):
        return [receipt_of("the command line", {"entry": found[1], "digest": found[2]})]
    if re.fullmatch(r"(\d*:)?[0-9a-f]{32,}", given, re.I) and not Path(given).exists():
        raise Unreadable(f"{given} is not a file, or ENTRY:DIGEST with 64 hex digits")

    receipts = [receipt_of(given, reply) for document in read_documents(given)
                for reply in (document if isinstance(document, list) else [document])]
    if not receipts:
        raise Unreadable(f"{given} holds no receipt")
    return receipts
