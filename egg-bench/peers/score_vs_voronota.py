#!/usr/bin/env python3
"""Times `egg score` and `voronota-voromqa` as whole processes on the same PDB files, on one thread.

Usage: score_vs_voronota.py STRUCTURE [COPIES]

Ours scores all the copies (default 300), and the peer five of them, since it starts anew for each.
"""
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import egg_java


def seconds(*command):
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


copies = int(sys.argv[2]) if len(sys.argv) > 2 else 300
egg = egg_java.ROOT / "egg"
with tempfile.TemporaryDirectory() as folder:
    files = [Path(folder, f"{copy}.pdb") for copy in range(copies)]
    egg_java.run("SaveAs", sys.argv[1], files[0])
    for file in files[1:]:
        shutil.copy(files[0], file)
    cold = min(seconds(egg, "score", files[0]) for _ in range(4))
    one, two = (seconds(egg, "score", "--threads", threads, folder) for threads in "12")
    peer = min(seconds("voronota-voromqa", "--input", file) for file in files[:5])
print(f"one model, cold\t{cold:.2f} s\n{copies} models, one thread\t{one:.2f} s\n{copies} models, two threads\t{two:.2f} s")
print(f"voronota-voromqa, one model\t{peer:.2f} s\nratio on one thread\t{peer * copies / one:.0f}")
