"""Fails on a link in these Markdown pages to a file or heading that is not there."""
import re
import sys
from pathlib import Path


def prose(page):
    return re.sub(r"^```.*?^```$|^    .*?$", "", page.read_text(), flags=re.M | re.S)


def anchors(page):
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
            for heading in re.findall(r"^#+ (.*)", prose(page), re.M)}


def faults(page):
    for link in re.findall(r"\]\(([^) ]+)\)", re.sub(r"`[^`\n]*`", "", prose(page))):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if "://" in link:
            continue
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield f"{page}: {link}"


sys.exit("\n".join(fault for name in sys.argv[1:] for fault in faults(Path(name))) or None)
