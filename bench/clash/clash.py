"""The clash benchmark. Our side is the whole command, from its start to its JSON."""

import json
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

TOLERANCE, CLEARANCE = "0.005", "0.05"


def note(text: str) -> None:
    print(f"# {text}", file=sys.stderr)


def row(workload: str, peer: str, ours: float, theirs: float) -> None:
    print(f"{workload}\t{peer}\t{ours:.6f}\t{theirs:.6f}\t{theirs / ours:.2f}", flush=True)


def run_ours(work: Path, arguments: list[str], repeats: int) -> tuple[float, list[Any]]:
    command = [str(work.parent / "wideberth"), "clash", *arguments, "--tolerance", TOLERANCE]
    command += ["--clearance", CLEARANCE, "--all-pairs", "--threads", "1", "--json"]
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        done = subprocess.run(command, capture_output=True, check=False)
        times.append(time.perf_counter() - start)
        if done.returncode not in (0, 1):
            sys.exit(f"# wideberth exited with {done.returncode}: {done.stderr.decode()}")
    return min(times), json.loads(done.stdout)["clashes"]


def run_peer(python: list[str], paths: list[str]) -> Any:
    script = Path(__file__).with_name("ifcopenshell_peer.py")
    command = [*python, str(script), *paths, TOLERANCE, CLEARANCE]
    output = subprocess.run(command, capture_output=True, check=True).stdout
    return json.loads(output.splitlines()[-1])


def compare(clashes: list[Any], answer: Any) -> None:
    """The two define "hard" differently, so only the pairs within the clearance must agree."""
    ours = {frozenset((c["a"]["id"], c["b"]["id"])): c for c in clashes}
    our_hard = {pair for pair, clash in ours.items() if clash["kind"] != "clearance"}
    hard = {frozenset(pair) for pair in answer["hard"]}
    near = {frozenset(pair) for pair in answer["near"]} | hard
    note(f"pairs: we find {len(ours)}, IfcOpenShell {len(near)}, both {len(near & set(ours))}")
    note(f"hard: we find {len(our_hard)}, IfcOpenShell {len(hard)}, both {len(hard & our_hard)}")
    # Curves are faceted differently, and a gap of just the clearance may go either way.
    surely_near = {pair for pair, clash in ours.items() if clash["distance"] < 0.047}
    if surely_near - near or len(near - set(ours)) > len(near) / 10:
        sys.exit("# the two sides disagree")


def files(models: str, work: Path) -> None:
    paths = [str(Path(models, f"{name}.ifc")) for name in ("schep_walls", "schep_steel_tekla")]
    if not models or not all(Path(path).exists() for path in paths):
        note("clash-files needs schep_walls.ifc and schep_steel_tekla.ifc in MODELS")
        return
    ours, clashes = run_ours(work, [paths[0], "--against", paths[1]], 5)
    python = [str(Path(__file__).resolve().parent.with_name("ifcopenshell")), str(work)]
    if subprocess.run([*python, "-c", ""], check=False).returncode != 0:
        note(f"clash-files takes {ours:.3f} s, and has no peer")
        return
    answers = [run_peer(python, paths) for _ in range(2)]
    compare(clashes, answers[0])
    row("clash-files", "IfcOpenShell", ours, min(answer["seconds"] for answer in answers))


if __name__ == "__main__":
    files(sys.argv[2], Path(sys.argv[3]))
