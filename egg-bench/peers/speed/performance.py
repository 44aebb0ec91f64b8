#!/usr/bin/env python3
"""Times this project and its peers side by side, and writes the tables of docs/performance.md.

Each table replaces what stands between its two markers on that page. Run it on a quiet machine.
"""
import argparse
import os
import re
import subprocess
import tempfile
import time
from pathlib import Path

import products  # First, since it sets up OpenBLAS.

import energies
import gemmi
import networks
import svm
from timing import CLASSPATH, ROOT, VECTORS, java, median_milliseconds

PAGE = ROOT / "docs/performance.md"
THREADS = (1, 2)
SIZES = (100, 600, 5000, 30000)
SECONDS = 1.5


def specimens(residues, count=1, suffix=".cif"):
    """Returns a folder of complexes named 0, 1 and so on."""
    folder = Path(SCRATCH.name, f"{residues}-{count}{suffix}")
    if not folder.exists():
        folder.mkdir()
        java("Specimens", ROOT / "examples/1tii.pdb.gz", residues, count, folder, suffix)
    return folder


def specimen(residues, suffix=".cif"):
    return specimens(residues, 1, suffix) / f"0{suffix}"


def process(*command, heap="2g"):
    """Returns a whole process's seconds and its peak resident megabytes."""
    start = time.perf_counter()
    done = subprocess.run(["time", "-f", "%M", *map(str, command)], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE,
                          env={**os.environ, "JAVA_OPTS": f"-Xmx{heap}"}, check=True)
    return time.perf_counter() - start, int(done.stderr.split()[-1]) / 1024


def score(source, threads, heap="2g"):
    return process(ROOT / "egg", "score", "--threads", threads, source, heap=heap)


def warm(engine, threads, files, **how):
    return [float(row[1]) for row in java("ScoreTimes", engine, threads, 2 * SECONDS, *files, **how)]


def title(preset):
    score_name, kind = preset.split("_")
    return f"{score_name} {kind.lower().replace('metalayer', 'MetaLayer')}"


def beside_peer(runs):
    """Joins runs of (preset, task, ours, theirs), one for each thread count, into rows."""
    return [[title(rows[0][0]), rows[0][1], *(cell for *_, own, theirs in rows for cell in (own, theirs, theirs / own))]
            for rows in zip(*runs)]


def batch_table(_):
    files = specimens(500, 300, ".pdb")
    peer = min(process("voronota-voromqa", "--input", files / f"{number}.pdb")[0] for number in range(3))
    rows = [["`voronota-voromqa`, one model", peer, "", ""]]
    seconds, memory = min(score(files / "0.pdb", 2) for _ in range(5))
    rows.append(["`egg score`, one model", seconds, memory, peer / seconds])
    for count in (300, 3000):
        for threads in THREADS:
            seconds, memory = score(specimens(500, count, ".pdb"), threads, heap="256m")
            rows.append([f"`egg score --threads {threads}`, {count:,} models", seconds, memory, count * peer / seconds])
    return ["Job", "Seconds", "Resident MB", "Rate over the peer's"], rows


def sizes_table(_):
    files = [specimen(residues) for residues in SIZES]
    one, two = (warm("java", threads, files) for threads in THREADS)
    return (["Residues", "One thread, ms", "Two, ms", "Gain", "Whole process, s", "Resident MB"],
            [[f"{residues:,}", a, b, a / b, *score(file, 2)] for residues, file, a, b in zip(SIZES, files, one, two)])


def reading_table(_):
    rows = []
    for residues, suffix in ((600, ".pdb"), (2500, ".pdb"), (600, ".cif"), (30000, ".cif")):
        # Both sides read the file as gemmi writes it.
        structure = gemmi.read_structure(str(specimen(residues, suffix)))
        structure.setup_entities()
        file = f"{SCRATCH.name}/gemmi{suffix}"
        structure.write_pdb(file) if suffix == ".pdb" else structure.make_mmcif_document().write_file(file)
        own, theirs = warm("read", 1, [file])[0], median_milliseconds(lambda: gemmi.read_structure(file), SECONDS)
        rows.append(["PDB" if suffix == ".pdb" else "mmCIF", f"{residues:,}", own, theirs, theirs / own])
    return ["Format", "Residues", "Ours, ms", "gemmi", "Ratio"], rows


def products_table(_):
    runs = [list(products.compare(threads)) for threads in THREADS]
    return (["Rows x inputs x outputs", "One thread", "OpenBLAS", "MKL", "Ratio", "Two", "OpenBLAS", "MKL", "Ratio"],
            [[rows[0][0].replace("x", " x "), *(cell for _, own, *peers in rows for cell in (own, *peers, own / max(peers)))]
             for rows in zip(*runs)])


def backbones_table(_):
    return (["Backbone", "Task", "One thread", "PyG", "Ratio", "Two", "PyG", "Ratio"],
            beside_peer([networks.compare("java", threads, 2, 600, SECONDS) for threads in THREADS]))


def backbone_sizes_table(_):
    return (["Backbone", "Task", "100 residues", "PyG", "Ratio", "2,000", "PyG", "Ratio"],
            beside_peer([networks.compare("java", 1, 2, residues, SECONDS / 2) for residues in (100, 2000)]))


def energies_table(_):
    return (["Energy network", "Task", "One thread", "PyTorch", "Ratio", "Two", "PyTorch", "Ratio"],
            beside_peer([energies.compare(threads, SECONDS / 2) for threads in THREADS]))


def svm_table(_):
    return (["Points", "Task", "Ours, ms", "scikit-learn", "Ratio"],
            [[f"{count:,}", task, own, theirs, theirs / own]
             for count in (1000, 10000) for task, own, theirs in svm.compare(1, count, SECONDS)])


def platforms_table(args):
    nd4j = ROOT / "egg-nd4j/target/classpath"
    subprocess.run(["mvn", "-B", "-q", "-Dquick", "-DskipTests", "-pl", "egg-nd4j", "-am", "package", "dependency:build-classpath",
                    "-DincludeScope=runtime", "-Dmdep.outputFile=target/classpath"], cwd=ROOT, check=True, capture_output=True)
    with_nd4j = os.pathsep.join(map(str, [CLASSPATH, ROOT / "egg-nd4j/target/classes", nd4j.read_text()]))
    platforms = [("The default", "java", {}),
                 *((f"JDK {version(other)}", "java", {"launch": (other, VECTORS)}) for other in args.also),
                 ("Vectors forced to 128 bits", "java", {"launch": ("java", VECTORS, "-XX:MaxVectorSize=16")}),
                 ("No `--add-modules`", "java", {"launch": ("java",)}),
                 ("The ND4J engine", "nd4j", {"classpath": with_nd4j})]
    times = [warm(engine, 1, [specimen(600), specimen(5000)], **how) for _, engine, how in platforms]
    return (["Platform", "600 residues, ms", "5,000", "Speed at 600"],
            [[name, *both, times[0][0] / both[0]] for (name, *_), both in zip(platforms, times)])


def version(command):
    return re.search(r"\d+", subprocess.check_output([command, "--version"], text=True))[0]


def cell(value):
    return value if isinstance(value, str) else f"{value:,.0f}" if value >= 100 else f"{value:.1f}" if value >= 10 else f"{value:.2f}"


TABLES = {name.removesuffix("_table").replace("_", "-"): table for name, table in globals().items() if name.endswith("_table")}
SCRATCH = tempfile.TemporaryDirectory()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=TABLES, default=TABLES, help="the tables to renew")
    parser.add_argument("--also", nargs="+", default=[], metavar="JAVA", help="other JDKs' java commands to time")
    args = parser.parse_args()
    subprocess.run(["mvn", "-B", "-q", "-Dquick", "-DskipTests", "-pl", "egg-bench", "-am", "package"], cwd=ROOT, check=True)
    score(specimen(SIZES[0]), 1)  # The launcher builds, and archives its classes.
    for name in args.only:
        header, rows = TABLES[name](args)
        text = "".join("| " + " | ".join(map(cell, row)) + " |\n" for row in [header, ["---"] * len(header), *rows])
        print(text, flush=True)
        PAGE.write_text(re.sub(f"(<!-- {name} -->\n).*?(<!-- end -->)", lambda found: f"{found[1]}\n{text}\n{found[2]}",
                               PAGE.read_text(), flags=re.DOTALL))


if __name__ == "__main__":
    main()
