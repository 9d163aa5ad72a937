"""Runs benchmark suites, and rewrites each one's marked table in docs/performance.md."""
import argparse
import importlib.util
import os
import platform
import re
import sys
import textwrap
from pathlib import Path

import chart
from harness import Bench, Table, Unavailable

FOLDER = Path(__file__).resolve().parent
PAGE = FOLDER.parent / "docs/performance.md"


def suite_names() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.py")
                  if re.search(r"^def measure\(", path.read_text(), re.MULTILINE))


def run_suite(name: str, bench: Bench) -> Table:
    # By path, so that a suite's name cannot pick up a module that is already loaded.
    spec = importlib.util.spec_from_file_location(f"suite_{name}", FOLDER / f"{name}.py")
    assert spec and spec.loader
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    table: Table = module.measure(bench)
    return table


def processor() -> str:
    info = Path("/proc/cpuinfo")
    fields = dict(re.findall(r"^(model name|cpu family|model)\s*: (.*\S)",
                             info.read_text() if info.exists() else "", re.MULTILINE))
    if len(fields) < 3:
        return platform.machine()
    # A virtual machine's name often leaves out the generation.
    return f"{fields['model name']} (family {fields['cpu family']}, model {fields['model']})"


def section(name: str, table: Table, bench: Bench) -> str:
    caption = (f"Measured by `bench/run {name}` on {processor()}, {bench.backend} back end. "
               + table.conditions)
    return f"{table.markdown()}\n\n{textwrap.fill(caption, 100)}"


def with_section(page: str, name: str, text: str) -> str:
    """Replaces what lies between the suite's marks, or adds the marks at the end."""
    opening, closing = f"<!-- bench:{name} -->", f"<!-- /bench:{name} -->"
    before, opened, rest = page.partition(opening)
    _, closed, after = rest.partition(closing)
    if opened and not closed:
        sys.exit(f"{PAGE} has {opening} but no {closing}")
    if not opened:
        before, after = page + "\n", "\n"
    return f"{before}{opening}\n\n{text}\n\n{closing}{after}"


def main() -> None:
    known = suite_names()
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    parser.add_argument("suites", nargs="*", metavar="SUITE",
                        help=f"any of {', '.join(known)}; all by default")
    parser.add_argument("--dry-run", action="store_true",
                        help="make each call once, and report no figures")
    options = parser.parse_args()
    for name in options.suites:
        if name not in known:
            parser.error(f"there is no suite {name}; choose from {', '.join(known)}")

    bench = Bench(Path(os.environ.get("RNGD_BUILD", FOLDER.parent / "_build")), options.dry_run)
    for name in options.suites or known:
        try:
            table = run_suite(name, bench)
        except Unavailable as reason:
            if options.suites:
                sys.exit(f"cannot run {name}: {reason}")
            print(f"skipping {name}: {reason}", file=sys.stderr)
            continue
        if options.dry_run:
            print(f"{name}: {len(table.rows)} rows ran")
            continue
        text = section(name, table, bench)
        print(text, end="\n\n")
        page = PAGE.read_text() if PAGE.exists() else "# Performance\n"
        PAGE.write_text(with_section(page, name, text))
        PAGE.with_suffix(".svg").write_text(chart.draw(PAGE.read_text()))


if __name__ == "__main__":
    main()
