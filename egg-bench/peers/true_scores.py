#!/usr/bin/env python3
"""Checks egg compare against the CASP15 assessors and DockQ, and times it beside DockQ.

Usage: true_scores.py agreement|speed|large CORPUS_TEST_FOLDER

Needs the Python packages DockQ and gemmi. Times are CPU seconds on one thread. A command's time
includes its start, and for ours Java's compiler threads. DockQ's command takes one model, so it is
timed on ten and scaled. A library's time is that of a loop in a running process.
"""
import csv
import io
import math
import random
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import egg_java


def table(path):
    return list(csv.DictReader(path.open(), delimiter="\t"))


def run(*command):
    """Returns the output, and the CPU seconds."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return output, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def compare(models, reference, *options):
    """Returns the rows, and the CPU seconds."""
    output, seconds = run(egg_java.ROOT / "egg", "compare", *models, "--reference", reference, "--threads", "1", *options)
    return list(csv.DictReader(io.StringIO(output), delimiter="\t")), seconds


def agreement(corpus, scratch):
    labels = [row for row in table(corpus / "models.tsv") if row["set"] == "casp15"]
    for target in sorted({row["target"] for row in labels}):
        theirs = [row for row in labels if row["target"] == target]
        ours, _ = compare([corpus / row["file"] for row in theirs], corpus / f"natives/{target}.bcif.gz")
        dimer = ours[0]["mapping"].count(",") == 1
        for score, limit in ("qs_best", 0.002 if dimer else 0.01), ("tm_score", 0.005 if dimer else 0.01):
            errors = [float(a[score]) - float(b[score]) for a, b in zip(ours, theirs)]
            above, below = sum(e > limit for e in errors), sum(e < -limit for e in errors)
            print(f"{target} {score}: {len(errors) - above - below} of {len(errors)} within {limit}; {above} above, {below} below")
    published = table(corpus / "dockq.tsv")
    close = 0
    for target in sorted({row["target"] for row in published}):
        theirs = [row for row in published if row["target"] == target]
        files = sorted({corpus / row["file"] for row in theirs})
        ours, _ = compare(files, corpus / f"natives/{target}.bcif.gz", "--per", "interface")
        found = {(row["model"], frozenset(row["reference_chains"].split(":"))): row["dockq"] for row in ours}
        for row in theirs:
            value = found[str(corpus / row["file"]), frozenset(row["reference_chains"].split(":"))]
            if abs(float(value) - float(row["dockq"])) <= 0.005:
                close += 1
            else:
                print(f"  {row['file']} {row['reference_chains']}: DockQ {row['dockq']}, ours {value}")
    print(f"DockQ: {close} of {len(published)} interfaces within 0.005")


def speed(corpus, scratch):
    from DockQ.DockQ import load_PDB, run_on_all_native_interfaces

    for target, mappings in ("H1106", ["AB"]), ("T1109o", ["AB", "BA"]):
        sources = [corpus / f"natives/{target}.bcif.gz", *sorted((corpus / "models" / target).iterdir())[:200]]
        reference, *models = files = [scratch / f"{target}-{i}.pdb" for i in range(len(sources))]
        egg_java.run("SaveAs", *(path for pair in zip(sources, files) for path in pair))
        compare(models[:1], reference)
        _, ours = compare(models, reference)
        start = time.process_time()
        native = load_PDB(str(reference))
        for file in models:
            model = load_PDB(str(file))
            names = dict(zip("AB", (chain.id for chain in model)))
            for mapping in mappings:
                chain_map = {chain.id: names[letter] for chain, letter in zip(native, mapping)}
                run_on_all_native_interfaces(model, native, chain_map=chain_map)
        theirs = time.process_time() - start
        library = float(egg_java.run("CompareTimes", reference, *models)[0])
        dockq = Path(sys.executable).with_name("DockQ")
        command = sum(run(dockq, file, reference, "--short", "--n_cpu", "1")[1] for file in models[:10]) * len(models) / 10
        print(f"{target}, {len(models)} models: libraries: egg {library:.2f} s, DockQ {theirs:.1f} s; commands: egg {ours:.1f} s, DockQ {command:.0f} s")


def large(corpus, scratch):
    """Stacks copies of a six-chain ring, and scores a shuffled copy with every chain displaced."""
    import gemmi

    egg_java.run("SaveAs", corpus / "natives/H1171v1.bcif.gz", scratch / "ring.pdb")
    ring = list(gemmi.read_structure(str(scratch / "ring.pdb"))[0])[:6]
    centres = [chain.calculate_center_of_mass() for chain in ring]
    axis = (centres[2] - centres[0]).cross(centres[4] - centres[0]).normalized()
    rng = random.Random(1)
    for name, noise in ("reference", 0), ("model", 1.5):
        model = gemmi.Model(1)
        for i, copy in enumerate(rng.sample(range(26), 26)):
            chain = ring[copy % 6].clone()
            chain.name = f"c{i}"
            shift = gemmi.Position(axis * (48 * (copy // 6)) + gemmi.Vec3(*(rng.gauss(0, noise) for _ in "xyz")))
            for residue in chain:
                for atom in residue:
                    atom.pos += shift
            model.add_chain(chain)
        structure = gemmi.Structure()
        structure.add_model(model)
        structure.make_mmcif_document().write_file(str(scratch / f"{name}.cif"))
    seconds = math.inf
    for _ in range(2):
        (row,), once = compare([scratch / "model.cif"], scratch / "reference.cif")
        seconds = min(seconds, once)
    print(f"26 chains, {sum(map(len, model))} residues: {seconds:.1f} s; TM {row['tm_score']}, QS {row['qs_best']}")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    subprocess.run([egg_java.ROOT / "egg", "--version"], stdout=subprocess.DEVNULL, check=True)
    with tempfile.TemporaryDirectory() as folder:
        {"agreement": agreement, "speed": speed, "large": large}[sys.argv[1]](Path(sys.argv[2]), Path(folder))
