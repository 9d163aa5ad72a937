"""Fails on an include that points the wrong way, or that closes a circle. Run it from the top."""
import graphlib
import re
import sys
from pathlib import Path

# A folder may include only itself, those before it in its tree, and the tree's USES.
LAYERS = {
    "lib": ["include", "base", "simd", "generated", "math", "special", "core", "engines",
            "distributions", "compat", "api", "cuda"],
    "table": ["."],
    "daemon": ["base", "codec/number", "codec/in", "codec/out", "draw", "store/db", "store",
               "http", "api", "cli"],
    "client": ["."],
}
USES = {"daemon": ["lib/include", "table"], "client": ["table"]}
INCLUDE = re.compile(r'^\s*#\s*include\s*["<]([^">]+)[">]', re.M)


def layer_of(path: Path) -> int | None:
    tree = path.parts[0]
    return next((index for index, folder in enumerate(LAYERS[tree])
                 if path.is_relative_to(Path(tree, folder))), None)


def included_by(path: Path, files: list[Path]) -> list[Path]:
    roots = [path.parent, Path(path.parts[0]), Path("lib/include"), Path("lib"), Path()]
    found = (next((root / name for root in roots if root / name in files), None)
             for name in INCLUDE.findall(path.read_text(encoding="utf-8")))
    return [target for target in found if target]


def may_include(path: Path, target: Path) -> bool:
    tree = path.parts[0]
    if target.parts[0] != tree:
        return any(target.is_relative_to(folder) for folder in USES.get(tree, []))
    return (layer_of(target) or 0) <= (layer_of(path) or 0)


def module_of(path: Path) -> Path:
    """A source and its header. A distribution's header is its mathematics, and stands alone."""
    return path if path.parent == Path("lib/distributions") else path.with_suffix("")


def find_faults(files: list[Path]) -> list[str]:
    faults = []
    first_named: dict[tuple[str, str], Path] = {}
    modules: graphlib.TopologicalSorter[Path] = graphlib.TopologicalSorter()
    for path in files:
        if layer_of(path) is None:
            faults.append(f"{path} is in no layer")
        twin = first_named.setdefault((path.parts[0], path.name), path)
        if twin != path:
            faults.append(f"{path} has the name of {twin}")
        for target in included_by(path, files):
            if not may_include(path, target):
                faults.append(f"{path} must not include {target}")
            if module_of(target) != module_of(path):
                modules.add(module_of(path), module_of(target))
    try:
        modules.prepare()
    except graphlib.CycleError as error:
        faults.append("these include each other: " + ", ".join(map(str, error.args[1][1:])))
    return faults


if __name__ == "__main__":
    sources = sorted(path for tree in LAYERS for path in Path(tree).rglob("*.[ch]"))
    sys.exit("\n".join(find_faults(sources) if sources else ["there are no sources here"]) or 0)
