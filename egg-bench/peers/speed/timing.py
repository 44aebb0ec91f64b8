"""What the timing scripts share: how each side is started and clocked."""
import statistics
import subprocess
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
CLASSPATH = ROOT / "egg-bench/target/lib/*"
VECTORS = "--add-modules=jdk.incubator.vector"


def java(main, *args, launch=("java", VECTORS), classpath=CLASSPATH):
    """Runs a class of egg-bench, and returns what it prints as rows of cells."""
    command = [*launch, "-XX:+UseParallelGC", "-Xmn256m", "-cp", classpath, f"bio.egg.bench.{main}", *args]
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(done.stderr)
    return [line.split("\t") for line in done.stdout.splitlines()]


def median_milliseconds(work, seconds):
    """As `Clock.report` on the Java side: the median, after a warm-up."""
    for _ in range(2):
        times, start = [], time.perf_counter()
        while time.perf_counter() - start < seconds or len(times) < 3:
            before = time.perf_counter()
            work()
            times.append(time.perf_counter() - before)
    return 1000 * statistics.median(times)
