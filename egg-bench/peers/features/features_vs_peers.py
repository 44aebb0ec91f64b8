#!/usr/bin/env python3
"""Compares secondary structure with mkdssp, areas with FreeSASA, and profiles with PSI-BLAST.

Usage: features_vs_peers.py structures FILE...
       features_vs_peers.py alignments ALIGNED_FASTA...
"""
import os
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import correlation, fmean

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
import egg_java

THREE_STATES = defaultdict(lambda: "C", H="H", G="H", I="H", E="E", B="E")


def output(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()


def structures(folder, files):
    same, totals, differences, areas, ours_took, peer_took = [], [], [], [], 0, 0
    for number, line in enumerate(egg_java.run("LocalValues", folder, *files), 1):
        took, states, *found = line.split()
        pdb = Path(folder, f"{number}.pdb")
        pdb.write_text("HEADER    COPY\nCRYST1    1.000    1.000    1.000  90.00  90.00  90.00 P 1           1\n" + pdb.read_text())
        atoms = [row for row in output("freesasa", "-L", "-n100", "--format=pdb", pdb) if row.startswith("ATOM")]
        expected = defaultdict(float)
        for row in atoms:
            expected[row[22:27], row[21]] += float(row[60:66])
        totals.append(abs(sum(map(float, found)) / sum(expected.values()) - 1))
        differences += [abs(float(a) - b) for a, b in zip(found, expected.values(), strict=True)]
        areas += expected.values()
        before = os.times().children_user
        rows = output("mkdssp", "--output-format", "dssp", pdb)
        peer_took += os.times().children_user - before
        ours_took += float(took)
        rows = rows[1 + next(i for i, row in enumerate(rows) if row.startswith("  #  RES")):]
        assigned = {(row[6:11], row[11]): THREE_STATES[row[16]] for row in rows}
        same += [assigned[key] == state for key, state in zip(expected, states) if key in assigned]
    print(f"{len(files)} structures, {len(same)} of {len(areas)} residues assigned by mkdssp, {fmean(same):.2%} the same")
    print(f"DSSP: {ours_took:.2f} s without reading; mkdssp {peer_took:.1f} s in all")
    print(f"total area differs by at most {max(totals):.2%}; a residue's by {sum(differences) / sum(areas):.2%} on average")


def alignments(folder, files):
    pssms = [f"{folder}/{number}.pssm" for number in range(len(files))]
    for file, pssm in zip(files, pssms):
        Path(folder, "subject").write_text(">" + Path(file).read_text().split(">")[1].replace("-", ""))
        output("psiblast", "-in_msa", file, "-subject", f"{folder}/subject", "-out_ascii_pssm", pssm)
    rows = [list(map(float, line.split())) for line in egg_java.run("LocalValues", "profiles", *files, *pssms)]
    found = [correlation(ours, peer) for ours, peer in zip(rows, rows[len(files):])]
    depths = [Path(file).read_text().count(">") for file in files]
    print(f"{len(files)} alignments of {min(depths)} to {max(depths)} sequences: Pearson {fmean(found):.3f}, least {min(found):.3f}")


with tempfile.TemporaryDirectory() as scratch:
    {"structures": structures, "alignments": alignments}[sys.argv[1]](scratch, sys.argv[2:])
