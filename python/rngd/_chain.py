"""Checks a sealed stream's commitment and log, and receipts against them. It makes no values."""
import hashlib
import json
from typing import Any, NamedTuple

from ._exports import Export, Receipt, bytes_of


class Fault(Exception):
    """The export is not a true account of the stream."""


class Entry(NamedTuple):
    record: dict[str, Any]
    digest: bytes


def record_of(entry: Any) -> dict[str, Any]:
    """Empty unless it has the form of a record."""
    try:
        record = json.loads(entry["record"])
    except (TypeError, KeyError, ValueError, RecursionError):
        return {}
    match record:
        case {"entry": int(), "distribution": str(), "fields": dict()}:
            return dict(record)
    return {}


def what_befell(entries: list[Any], number: int) -> str:
    """For the first entry that does not follow from those before it."""
    found, *later = (record_of(entry).get("entry") for entry in entries[number:])
    if found is None or found == number:
        return "was changed"
    if number in later:
        return f"was reordered: entry {found} stands in its place"
    if found < number or later[:1] == [number + 1]:
        return f"was changed: its record says that it is entry {found}"
    return f"was dropped: entry {found} stands in its place"


def check_commitment(export: Export, receipts: list[Receipt], published: bytes | None) -> None:
    for source, _, _, shown in receipts:
        if "commitment" in shown and bytes_of(shown["commitment"]) != export.commitment:
            raise Fault(f"{source} is of another stream than the export: their commitments differ")
    if published and published != export.commitment:
        raise Fault(f"the export's commitment is {export.commitment.hex()}, and not the one that "
                    "was published")
    if export.secret and hashlib.sha256(export.secret).digest() != export.commitment:
        raise Fault("the secret does not match the commitment")


def follow_chain(export: Export) -> tuple[list[Entry], str | None]:
    """The entries up to the first that breaks the chain, and what befell that one."""
    log: list[Entry] = []
    digest = export.commitment
    for number, entry in enumerate(export.entries):
        record = record_of(entry)
        if record:
            text = entry["record"].encode(errors="surrogatepass")
            digest = hashlib.sha256(digest + text).digest()
        if record.get("entry") != number or digest != bytes_of(entry.get("digest")):
            return log, what_befell(export.entries, number)
        if "salt" in record and (number > 0 or not isinstance(record["salt"], str)):
            return log, "was changed: only the first has a salt, which is text"
        log.append(Entry(record, digest))
    return log, None


def check_receipts(log: list[Entry], receipts: list[Receipt]) -> None:
    """A receipt vouches for its own entry and for all before it."""
    unvouched = 0
    for source, number, digest, _ in sorted(receipts, key=lambda receipt: receipt.entry):
        if number >= len(log):
            raise Fault(f"entry {len(log)} was dropped, with any after it: {source} has a receipt "
                        f"for entry {number}, unless that is another stream's")
        if number >= 0 and log[number].digest != digest:
            suspects = f", or one from {unvouched} up to it," if unvouched < number else ""
            raise Fault(f"entry {number}{suspects} was changed, or the receipt from {source} is "
                        "not this stream's: their digests differ")
        unvouched = number + 1


def check_end(export: Export, log: list[Entry]) -> None:
    """This finds a file that was cut by accident. A forger would mend its head."""
    draws, digest = export.head.get("draws"), bytes_of(export.head.get("digest"))
    if isinstance(draws, int) and draws > len(log):
        raise Fault(f"entry {len(log)} was dropped, with any after it: the export says that the "
                    f"stream made {draws} draws")
    if digest not in (None, log[-1].digest if log else export.commitment):
        raise Fault("the log was rewritten: it does not end at the digest that the export gives")


def check(export: Export, receipts: list[Receipt], published: bytes | None) -> list[Entry]:
    check_commitment(export, receipts, published)
    log, fate = follow_chain(export)
    if fate:
        # An entry that was changed along with its digest breaks the chain only at the next.
        check_receipts(log, [receipt for receipt in receipts if receipt.entry < len(log)])
        raise Fault(f"entry {len(log)} {fate}")
    check_receipts(log, receipts)
    check_end(export, log)
    return log
