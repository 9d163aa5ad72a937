"""Runs the `console` blocks of a Markdown page, and compares what they print with what is shown.

A line that starts with "$ " is a command, which goes on while its lines end in a backslash or a
pipe. The lines after it are its output, standard error included, where "..." stands for any text.
A page's commands share one shell, and each must succeed. 127.0.0.1:7464 stands for RNGD_URL's
address. With --update, output that differs is written into the page.
"""
import argparse
import os
import re
import subprocess
import sys
from pathlib import Path

SHOWN_ADDRESS = "127.0.0.1:7464"
BLOCK = re.compile(r"^```console\n(.*?)^```$", re.M | re.S)
STEP = re.compile(r"^\$ (?P<command>(?:.*[\\|]\n)*.*)\n(?P<output>(?:(?!\$ ).*\n)*)", re.M)


def tidy(output: str) -> str:
    """Drops what a page cannot show: blanks at the ends of lines, and empty lines at the end."""
    return "".join(line.rstrip() + "\n" for line in output.rstrip().splitlines())


def run(commands: list[str]) -> list[tuple[str, str]]:
    """Gives the output and the exit status of each command that the shell finished."""
    address = os.environ["RNGD_URL"].removeprefix("http://")
    script = "".join(f"{command}\nprintf '\\0%s\\0' $?\n" for command in commands)
    shell = subprocess.run(
        ["bash", "-c", script.replace(SHOWN_ADDRESS, address)],
        stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
        encoding="utf-8", errors="replace", check=False)
    pieces = shell.stdout.replace(address, SHOWN_ADDRESS).split("\0")
    return list(zip(map(tidy, pieces[::2]), pieces[1::2]))


def matches(shown: str, printed: str) -> bool:
    pattern = ".*".join(map(re.escape, tidy(shown).split("...")))
    return re.fullmatch(pattern, printed, re.S) is not None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--update", action="store_true")
    parser.add_argument("page", type=Path)
    options = parser.parse_args()

    text = options.page.read_text(encoding="utf-8")
    steps = [step for block in BLOCK.finditer(text) for step in STEP.finditer(text, *block.span(1))]
    results = run([step["command"] for step in steps])
    if len(results) != len(steps):
        sys.exit(f"{options.page}: the shell finished {len(results)} of {len(steps)} commands")

    faults = 0
    # From the end, so that an update does not move the steps that are still to come.
    for step, (printed, status) in reversed(list(zip(steps, results))):
        if status == "0" and matches(step["output"], printed):
            continue
        if status == "0" and options.update:
            text = text[:step.start("output")] + printed + text[step.end("output"):]
            options.page.write_text(text, encoding="utf-8")
            continue
        faults += 1
        line = text.count("\n", 0, step.start()) + 1
        print(f"{options.page}:{line}: the page shows\n{step[0]}"
              f"but it exited {status} and printed\n{printed}")
    print(f"{options.page}: {len(steps) - faults} of {len(steps)} commands are as shown")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
