"""python -m rngd verify FILE: audits a sealed stream's export, with no daemon."""
import argparse
import json
import math
import signal
import sys
from collections.abc import Iterator
from typing import Any

from ._chain import Entry, Fault, check
from ._exports import Export, Receipt, Unreadable, bytes_of, read_export, read_receipts
from ._redraws import check_reply, redraw, state_for

MAX_VALUES = 10**7
SHOWN_MEMBERS = ("entry", "time", "key", "note", "distribution", "fields")
EXIT_FAULT, EXIT_UNREADABLE = 1, 2


def commitment(text: str) -> bytes:
    if published := bytes_of(text):
        return published
    raise argparse.ArgumentTypeError("must be 64 hex digits")


def count(text: str) -> int:
    if not 0 <= float(text) < math.inf:
        raise argparse.ArgumentTypeError("must be a number, 0 or more")
    return int(float(text))


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="python -m rngd",
        description="Checks a sealed stream's commitment, its chain and any receipts, and prints a "
                    "line of JSON for each entry. Exits 0 if all hold, 1 if one does not, and 2 if "
                    "an input cannot be read.")
    parser.add_argument("command", choices=["verify"])
    parser.add_argument("export", metavar="FILE",
                        help="from `rngd-client stream export`; - is standard input")
    parser.add_argument("receipts", metavar="RECEIPT", nargs="*", default=[],
                        help="ENTRY:DIGEST, or a file of those or of draws' replies")
    parser.add_argument("--receipt", action="append", default=[], help="the same, as an option")
    parser.add_argument("--commitment", type=commitment, metavar="HEX",
                        help="the commitment as it was published")
    parser.add_argument("--max-values", type=count, default=MAX_VALUES, metavar="N",
                        help="of a larger draw, show only the state [1e7]")
    return parser.parse_intermixed_args()


def as_json(value: Any) -> str:
    """Text stays legible in any script, but cannot steer a terminal."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    if text.isprintable():
        return text
    return "".join(each if each.isprintable() else json.dumps(each)[1:-1] for each in text)


def quoted(value: Any) -> Any:
    """As the daemon's replies have them, for readers that would round or refuse them."""
    if isinstance(value, list):
        return [quoted(element) for element in value]
    is_safe = math.isfinite(value) if isinstance(value, float) else abs(value) <= 2**53
    return value if is_safe else json.dumps(value)


def print_entries(export: Export, log: list[Entry], receipts: list[Receipt], most: int) -> int:
    """Returns how many had too many values to make."""
    salt = log[0].record.get("salt", "") if log else ""
    receipts_for: dict[int, list[Receipt]] = {}
    for receipt in receipts:
        receipts_for.setdefault(receipt.entry, []).append(receipt)

    unmade = 0
    for number, (record, _) in enumerate(log):
        shown = {name: record.get(name) for name in SHOWN_MEMBERS}
        state, values = {}, None
        if export.secret:
            state = state_for(export.secret, salt, number)
            values = redraw(record, state, most)
            shown |= {"state": state} if values is None else {"values": quoted(values)}
            unmade += values is None
        for receipt in receipts_for.get(number, []):
            check_reply(receipt, record, state, values)
        sys.stdout.buffer.write(as_json(shown).encode() + b"\n")
    return unmade


def history(head: dict[str, Any]) -> Iterator[str]:
    if "backed_up_at" in head:
        yield ("The export says that the stream was restored from a backup of "
               f"{as_json(head['backed_up_at'])}, so it lacks any later entries.")
    if "revealed_at" in head:
        by = f", by key {as_json(head['revealed_by'])}" if "revealed_by" in head else ""
        yield f"The export says that it was revealed at {as_json(head['revealed_at'])}{by}."


def repeated_notes(log: list[Entry]) -> Iterator[str]:
    """A draw that was redone breaks no chain, so only its note shows it."""
    entries_of: dict[str, list[str]] = {}
    for number, (record, _) in enumerate(log):
        if record.get("note"):
            entries_of.setdefault(as_json(record["note"]), []).append(str(number))

    repeats = [(note, entries) for note, entries in entries_of.items() if len(entries) > 1]
    if repeats:
        note, entries = repeats[0]
        yield (f"{len(repeats)} note(s) are in several entries, first {note} in "
               f"{' and '.join(entries[:2])}. Check that no draw was redone.")


def verify(options: argparse.Namespace) -> list[str]:
    """Prints the entries, and returns what was and was not shown to hold."""
    export = read_export(options.export)
    receipts = [receipt for given in options.receipts + options.receipt
                for receipt in read_receipts(given)]
    log = check(export, receipts, options.commitment)
    unmade = print_entries(export, log, receipts, options.max_values)

    findings = [f"The chain holds: {len(log)} entries, and {len(receipts)} receipt(s)."]
    if export.secret:
        findings.append("The secret matches the commitment.")
    else:
        findings.append("The stream is not yet revealed, so no value was made or checked.")
    findings += [*history(export.head), *repeated_notes(log)]
    if not options.commitment:
        findings.append(f"Compare the commitment with the published one: {export.commitment.hex()}")
    if log and "salt" in log[0].record:
        findings.append(f"Compare the salt with its source: {as_json(log[0].record['salt'])}")
    elif log:
        findings.append("There is no salt, so the operator may have tried many secrets.")
    if unmade:
        findings.append(f"{unmade} draw(s) are over --max-values, so no value of them was made or "
                        "checked.")
    if bare := sum("values" not in receipt.reply for receipt in receipts):
        findings.append(f"{bare} receipt(s) hold no values in JSON, so compare what was used with "
                        "the values above.")
    if not any(receipt.entry == len(log) - 1 for receipt in receipts):
        findings.append("No receipt vouches for the last entry, so the log's end may have been "
                        "dropped or rewritten.")
    return findings


def main() -> int:
    try:
        report, status = "\n".join(verify(parse_arguments())), 0
    except Fault as fault:
        report, status = f"FAILED: {fault}", EXIT_FAULT
    except Unreadable as error:
        report, status = f"rngd verify: {error}", EXIT_UNREADABLE
    sys.stdout.flush()
    print(report, file=sys.stderr)
    return status


if __name__ == "__main__":
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    sys.exit(main())
