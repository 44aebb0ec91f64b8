#!/usr/bin/env python3
"""Checks our lDDT against OpenStructure's, on the first chain of each structure.

Usage: lddt_vs_openstructure.py REFERENCE MODEL...

Needs Debian's python3-ost, which scores one chain and pairs residues by number.
"""
import csv
import subprocess
import sys
import tempfile

import egg_java
from ost import io
from ost.mol import alg

with tempfile.TemporaryDirectory() as folder:
    files = [f"{folder}/{i}.pdb" for i in range(len(sys.argv) - 1)]
    egg_java.run("SaveAs", *(path for pair in zip(sys.argv[1:], files) for path in pair))
    views = []
    for file in files:
        entity = io.LoadPDB(file)
        views.append((entity, entity.Select(f"cname={entity.chains[0].name} and aname!=OXT")))
        io.SavePDB(views[-1][1], file)
    output = subprocess.check_output([egg_java.ROOT / "egg", "compare", *files[1:], "-r", files[0]], text=True)
    reference = views[0][1]
    distances = alg.CreateDistanceList(reference, 15)
    for name, (_, model), row in zip(sys.argv[2:], views[1:], csv.DictReader(output.splitlines(), delimiter="\t")):
        theirs = alg.LocalDistDiffTest(model, [reference], distances, alg.lDDTSettings())
        print(f"{name}: egg {row['lddt']}, OpenStructure {theirs:.4f}")
