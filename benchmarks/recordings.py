"""`check --bag`: faults that are planted in physics, healthy runs, and speed and memory.

Usage: python -m benchmarks.recordings [faults] [healthy] [speed] [--first-seed N]
Exits 1 if a target is missed.
"""

import argparse
import itertools
import json
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

from benchmarks.measure import URDF_TOOLS, Cost, report
from scripts.bag_writing import write_bag
from scripts.physics_runs import PLANTED, Run, arm_run, cart_run, mobile_arm_run
from scripts.run_messages import entries_of_run
from urdf_tools.live.bag.reader import Bag
from urdf_tools.live.bag.replay import replay
from urdf_tools.live.from_model import read_subject
from urdf_tools.live.state_parameters import StateParameters
from urdf_tools.recording import RecordedRun

_STORAGES = ("mcap", "sqlite3", "ros1")
_MEASURE = "import sys; from benchmarks.measure import cost_of; print(*cost_of(sys.argv[1:]))"


def _own_cost(command: list[str]) -> Cost:
    """Through a small process: Linux starts a child's peak memory at its parent's."""
    figures = subprocess.check_output([sys.executable, "-c", _MEASURE, *command])
    return Cost(*map(float, figures.split()))


def _checked(run: Run, seed: int) -> RecordedRun:
    with tempfile.TemporaryDirectory() as folder:
        path = write_bag(Path(folder, "run"), entries_of_run(run), _STORAGES[seed % 3])
        with Bag(path) as bag:
            return replay(bag, read_subject(run.urdf), StateParameters())


def faults(seeds: Iterable[int]) -> bool:
    """Found means one finding, of the right kind, that names the right part."""
    met, chosen = [], list(itertools.islice(seeds, 10))
    for name, planted in PLANTED.items():
        found = 0
        for seed in chosen:
            seen = _checked(planted.run(seed), seed).observations
            if [(o.kind, planted.phrase in o.message + o.help) for o in seen] == [
                (planted.kind, True)
            ]:
                found += 1
            else:
                print(f"  seed {seed}: {[each.message for each in seen]}")
        met.append(report(f"{name}: found in runs of 10", found, at_least=8))
    return all(met)


def healthy(seeds: Iterable[int]) -> bool:
    """A run counts only if its efforts, or its wheels and IMU, were really checked."""
    quiet = {"arm": 0, "cart": 0}
    for seed in itertools.islice(seeds, 20):
        for name, run, phrase in (
            ("arm", arm_run(seed, 120), "effort divided by gravity torque"),
            ("cart", cart_run(seed, 60), "the gyro's turn"),
        ):
            result = _checked(run, seed)
            if not result.observations and any(phrase in line for line in result.passed):
                quiet[name] += 1
            else:
                print(f"  {name}, seed {seed}: {result.observations or result.not_checked}")
    met = [report(f"healthy {n}: passed in runs of 20", q, at_least=20) for n, q in quiet.items()]
    return all(met)


def _in_each_storage(folder: Path, run: Run) -> dict[str, Path]:
    """Converting a bag is several times quicker than simulating and writing it again."""
    paths = {"mcap": write_bag(folder / "mcap", entries_of_run(run))}
    for storage, name, options in (
        ("sqlite3", "sqlite3", ["--dst-storage", "sqlite3"]),
        ("ros1", "ros1.bag", []),
    ):
        paths[storage] = folder / name
        files = ["--src", str(paths["mcap"]), "--dst", str(paths[storage])]
        subprocess.check_call([sys.executable, "-m", "rosbags.convert", *files, *options])
    return paths


def _checking_costs(seed: int, seconds: float) -> dict[str, Cost]:
    costs = {}
    with tempfile.TemporaryDirectory() as folder:
        run, result = Run(*mobile_arm_run(seed, seconds, rate=1000)), Path(folder, "result.json")
        for storage, path in _in_each_storage(Path(folder), run).items():
            options = ["--bag", str(path), "--format", "json", "-o", str(result)]
            costs[storage] = _own_cost([*URDF_TOOLS, "check", *options])
            (checked,) = json.loads(result.read_text())["descriptions"]
            passed = checked["recording"]["passed"]
            # Skipping messages would be quick too.
            if len(passed) != 4 or "decoded" in str(checked["not_checked"]):
                sys.exit(f"{storage}: only {passed} passed; not checked: {checked['not_checked']}")
    return costs


def speed(seeds: Iterable[int]) -> bool:
    met, seed = [], next(iter(seeds))
    shorts, longs = (_checking_costs(seed, seconds) for seconds in (120, 600))
    for storage in _STORAGES:
        short, long = shorts[storage], longs[storage]
        print(
            f"{storage}: {long.seconds:.1f} CPU s; {short.megabytes:.0f}, {long.megabytes:.0f} MB"
        )
        met.append(
            report("  times faster than 10 minutes at 1 kHz", 600 / long.seconds, at_least=10)
        )
        growth = long.megabytes / short.megabytes
        met.append(report("  peak memory, 10 minutes over 2 minutes", growth, at_most=1.05))
    return all(met)


def main() -> int:
    parts = {part.__name__: part for part in (faults, healthy, speed)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    parser.add_argument("--first-seed", type=int, default=1000)
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(parts):
        parser.error(f"no such part: {', '.join(unknown)}")
    met = [parts[name](itertools.count(arguments.first_seed)) for name in arguments.parts or parts]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
