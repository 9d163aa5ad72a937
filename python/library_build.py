"""Reads librngd's sources and flags from its makefiles, so that they are listed only there."""
import platform
import re
from pathlib import Path
from typing import NamedTuple

CONDITIONS = {"X86_64": platform.machine() == "x86_64", "NEON": platform.machine() == "aarch64"}
ASSIGNMENT = re.compile(r"(?:\$\((\w+)_OBJECTS\): )?(override )?(\w+) (\+?)=(.*)")


class Unit(NamedTuple):
    """One compilation. A source may have one for each back end."""
    archive: str
    source: str
    flags: list[str]


def version() -> str:
    found = re.search(r"AC_INIT\(\[rngd\], \[(.*?)\]", Path("configure.ac").read_text())
    assert found
    return found[1]


def read_variables(*makefiles: str) -> dict[str, str]:
    """Flags that override the user's go under LAST, or under ARCHIVE_LAST."""
    variables = {"srcdir": "."}
    for makefile in makefiles:
        holds = [True]
        for line in Path(makefile).read_text().replace("\\\n", " ").splitlines():
            found = ASSIGNMENT.fullmatch(line)
            if line.startswith("if "):
                holds.append(CONDITIONS.get(line[3:], False))
            elif line == "endif":
                holds.pop()
            elif found and all(holds) and "$(if " not in line:
                archive, overrides, name, adds, value = found.groups()
                if archive or overrides:
                    name = f"{archive}_LAST" if archive else "LAST"
                variables[name] = variables.get(name, "") + value if adds else value
    return variables


def expand(variables: dict[str, str], name: str) -> list[str]:
    """What configure would have set is empty, unless it is among the variables."""
    return re.sub(r"\$\((\w+)\)", lambda found: " ".join(expand(variables, found[1])),
                  variables.get(name, "")).split()


def units() -> list[Unit]:
    variables = read_variables("Makefile.am", "lib/local.mk")
    found = []
    for path in expand(variables, "noinst_LTLIBRARIES"):
        archive = re.sub(r"\W", "_", path)
        own = f"{archive}_CFLAGS" if f"{archive}_CFLAGS" in variables else "AM_CFLAGS"
        flags = [flag for name in ("AM_CPPFLAGS", own, "LAST", f"{archive}_LAST")
                 for flag in expand(variables, name)]
        found += [Unit(archive, source, flags) for source in expand(variables, f"{archive}_SOURCES")
                  if source.endswith(".c")]
    return found
