#!/usr/bin/env python3
"""How often each call of `egg rank --per target` is right. Usage: calls.py TABLE... (labelled models).

A job is one method's models of one target. Run it from the project's root.
"""
import csv
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

models = {}
for table in map(Path, sys.argv[1:]):
    for row in csv.DictReader(table.open(), delimiter="\t"):
        if row["set"] in ("confidences", "predicted", "docked"):
            models[str(table.resolve().parent / row["file"])] = row
with tempfile.NamedTemporaryFile("w", suffix=".tsv") as jobs:
    print("model\ttarget", file=jobs)
    for file, row in models.items():
        print(file, "-".join(row[part] for part in ("set", "target", "method")), sep="\t", file=jobs, flush=True)
    run = subprocess.run(["./egg", "rank", "--per", "target", "--targets", jobs.name, *models], stdout=subprocess.PIPE, text=True, check=True)
truths = defaultdict(list)
for row in csv.DictReader(run.stdout.splitlines(), delimiter="\t"):
    model = models[row["model"]]
    truths[model["set"], row["call"]].append(float(model["qs_best"]))
print("set\tcall\tjobs\tright (true QS-best over 0.5)")
for (kind, call), found in sorted(truths.items()):
    print(kind, call, len(found), sum(truth > 0.5 for truth in found), sep="\t")
