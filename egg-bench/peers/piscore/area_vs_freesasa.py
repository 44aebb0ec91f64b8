#!/usr/bin/env python3
"""Times accessible area beside FreeSASA on one thread, and gives each setting's error per atom.

Usage: area_vs_freesasa.py STRUCTURE...

The reference is FreeSASA's Lee and Richards method with 200 slices. Both are CPU times, the best of
several and leave out reading: FreeSASA's is that of the whole run less that of a run with one point
and no probe. That takes off some of its neighbour search too, in its favour.
"""
import math
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
import egg_java

POINTS = ["100", "256", "1024"]


def freesasa(pdb, *options):
    return subprocess.run(["freesasa", "--n-threads=1", *options, pdb], capture_output=True, text=True, check=True).stdout


def children_cpu_time():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def milliseconds(pdb, *options):
    times = []
    for _ in range(5):
        start = children_cpu_time()
        freesasa(pdb, *options)
        times.append(children_cpu_time() - start)
    return 1000 * min(times)


def areas(pdb, *options):
    return [float(line[60:66]) for line in freesasa(pdb, "--format=pdb", *options).splitlines() if line.startswith("ATOM")]


def main():
    print("file", "atoms", "program", "ms", "rms_error", sep="\t")
    for file in sys.argv[1:]:
        with tempfile.TemporaryDirectory() as folder:
            pdb = f"{folder}/structure.pdb"
            ours = egg_java.run("AreaTimes", file, pdb, *POINTS)
            reference = areas(pdb, "-L", "-n200")
            reading = milliseconds(pdb, "-S", "-n1", "-p0.001")
            results = {}
            for points, line in zip(POINTS, ours):
                took, *found = map(float, line.split())
                results[f"egg {points} points"] = took, found
                options = ["-S", f"-n{points}"]
                results[f"freesasa {points} points"] = milliseconds(pdb, *options) - reading, areas(pdb, *options)
            results["freesasa 20 slices"] = milliseconds(pdb) - reading, areas(pdb)
            for program, (took, found) in results.items():
                error = math.dist(found, reference) / math.sqrt(len(reference))
                print(Path(file).name, len(reference), program, f"{took:.1f}", f"{error:.3f}", sep="\t")


if __name__ == "__main__":
    main()
