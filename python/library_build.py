"""Reads librngd's sources and flags from lib/sources.txt."""
import platform
import re
from pathlib import Path
from typing import NamedTuple

CPU_NAMES = {"amd64": "x86_64", "arm64": "aarch64"}


class Unit(NamedTuple):
    """One compilation. A source may have one for each back end."""
    archive: str
    source: str
    flags: list[str]


def version() -> str:
    found = re.search(r"AC_INIT\(\[rngd\], \[(.*?)\]", Path("configure.ac").read_text())
    assert found
    return found[1]


def units() -> list[Unit]:
    machine = platform.machine().lower()
    common = ["-D_GNU_SOURCE", "-Ilib/include", "-Ilib"]
    archives = []
    groups: dict[str, list[str]] = {}
    for line in Path("lib/sources.txt").read_text().splitlines():
        match line.partition("#")[0].split():
            case ["flags", *flags]:
                common += flags
            case ["archive", name, cpu, group, *flags]:
                if cpu in ("any", CPU_NAMES.get(machine, machine)):
                    archives.append((name, group, flags))
            case ["group", group]:
                sources = groups[group] = []
            case [source]:
                sources.append(f"lib/{source}")
    return [Unit(name, source, common + flags)
            for name, group, flags in archives for source in groups[group]]
