"""Writes tests/data/likes.tsv from the real libraries. Run it from the top.

It needs NumPy, PyTorch and Rscript.
"""
import random
from pathlib import Path

import originals
from originals import Script, Step

KEPT = 3
R_SEED_OF_ZERO = -1891743248  # its first word is 0


def chosen_steps(like: str) -> list[Step]:
    """Both sides of each threshold, and normals enough to reach a ziggurat's tail."""
    powers = [16, 28, 32, 49, 50, 51] + ([] if like == "r" else [63, 64])
    sizes = [1] + [2**k + d for k in powers for d in (-1, 0, 1) if 2**k + d <= 2**64]
    sizes += [2**49 + 2, 2**50 + 2, 2**50 + 3, 2**51 + 5, 2**51 + 6]
    steps = [Step("integers", "int64", 5, [[-(n // 2)], [n - 1 - n // 2]]) for n in sizes]
    steps += [Step("normal", dtype, 50001, [[0], [1]])
              for dtype in ["float64"] + ["float32"] * (like in ("numpy", "torch"))]
    shuffles = [(1, 1), (5000, 5000)] + [(10**7, 9000), (10**7 + 1, 9000)] * (like == "r")
    if like == "torch":
        steps.append(Step("uniform", "float32", 99, [[1], [1 + 2**-22]]))
    return steps + [Step("permutation", "int64", count, [[n]]) for n, count in shuffles]


def main() -> None:
    pick = random.Random(1)
    lines = [f"# Made by tools/likes/record.py, from {originals.versions()}.",
             "# A state, or - to go on; a sampler; a count; the sum of the values, or of their",
             "# bits where they are exact; and the last few."]
    for like in originals.LIKES:
        scripts = [Script(42, chosen_steps(like))]
        if like == "r":
            scripts.append(Script(R_SEED_OF_ZERO, [Step("uniform", "float64", 2, [[0], [1]])]))
        scripts += [originals.random_script(like, pick, 10, 3000) for _ in range(12)]
        for script, results in zip(scripts, originals.run(like, scripts)):
            state = script.state(like)
            for step, values in zip(script.steps, results):
                params = " ".join(f"{name}={','.join(map(str, param))}" for name, param
                                  in zip(originals.PARAMS[step.distribution], step.params))
                total = (values.sum(dtype="float64") if step.distribution == "normal"
                         else values.view(f"u{values.itemsize}").sum(dtype="uint64"))
                last = ",".join(map(str, values[-KEPT:].tolist()))
                lines.append(f"{state}\t{step.distribution} dtype={step.dtype} {params}\t"
                             f"{step.count}\t{total}\t{last}")
                state = "-"
    Path("tests/data/likes.tsv").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
