#!/usr/bin/env python3
"""Measures `egg piscore` on natives, antibodies, models and crystal dimers, beside VoroIF-GNN.

Usage: accuracy.py CORPUS_PART [options for egg piscore]

The folder holds targets.tsv, models.tsv, sources.tsv and perhaps peers.tsv. A model with no
interface gets the lowest score. Needs scikit-learn.
"""
import csv
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from statistics import fmean

from sklearn.metrics import roc_auc_score

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
import egg_java

ROOT, OPTIONS = Path(sys.argv[1]), sys.argv[2:]
NO_INTERFACE = -99.0
# The end of a variable domain: its second cysteine, the third loop, and the start of the J segment.
HEAVY = re.compile(r"^.{75,125}Y[YF]C.{4,32}WG.G[TS]..[TV]")
LIGHT = re.compile(r"^.{70,110}[YF][YF]C.{6,15}FG.GT[KRQ][LV][ETD][ILV]")


def table(text):
    return list(csv.DictReader(text.splitlines(), delimiter="\t"))


def read(name):
    return table((ROOT / name).read_text()) if (ROOT / name).exists() else []


def piscore(files, *options):
    """The rows of each file's first interface, as (pi_score, sc, area)."""
    paths = {str(ROOT / file): file for file in files}
    run = subprocess.run([egg_java.ROOT / "egg", "piscore", "--allow-failures", *OPTIONS, *options, *paths], stdout=subprocess.PIPE, text=True, check=True)
    return {paths[row["model"]]: {k: NO_INTERFACE if row[k] == "NA" else float(row[k]) for k in ("pi_score", "sc", "area")} for row in table(run.stdout)}


def antibodies(natives):
    """Complexes of one heavy chain, one light chain and an antigen, grouped by their --chains."""
    chains = defaultdict(dict)
    for line in egg_java.run("ChainSequences", *(ROOT / t["file"] for t in natives if int(t["chains"]) > 2)):
        file, name, sequence = line.split("\t")
        chains[str(Path(file).relative_to(ROOT))][name] = "H" if HEAVY.match(sequence) else "L" if LIGHT.match(sequence) else "A"
    groups = defaultdict(list)
    for file, roles in chains.items():
        heavy, light, antigen = ([name for name in roles if roles[name] == role] for role in "HLA")
        if len(heavy) == len(light) == 1:
            groups[f"{heavy[0]}+{light[0]}:{'+'.join(antigen)}"].append(file)
    return groups


def positive(name, rows):
    print(f"{name}: {fmean(row['pi_score'] > 0 for row in rows):.3f} of {len(rows)} score above 0")


def separate(name, right, wrong, rows, peers=()):
    truth = [1] * len(right) + [0] * len(wrong)
    aucs = {key: roc_auc_score(truth, [rows[file][key] for file in right + wrong]) for key in ("pi_score", "sc", "area")}
    for peer, scores in dict(peers).items():
        if all(file in scores for file in right + wrong):
            aucs[peer] = roc_auc_score(truth, [scores[file] for file in right + wrong])
    print(f"{name}, {len(right)} against {len(wrong)}: AUC", ", ".join(f"{k} {v:.3f}" for k, v in aucs.items()) + ", constant 0.500")


targets = read("targets.tsv")
natives = [t for t in targets if t["kind"] == "native"]
dimers = {t["target"]: t["file"] for t in natives if t["chains"] == "2"}
crystals = [t["file"] for t in targets if t["kind"] == "crystal" and t["chains"] == "2"]
models = [m for m in read("models.tsv") if m["set"] in ("predicted", "docked") and m["target"] in dimers]
right = [m["file"] for m in models if float(m["qs_best"]) > 0.7]
wrong = [m["file"] for m in models if float(m["qs_best"]) < 0.2]
rows = piscore([*dimers.values(), *crystals, *right, *wrong])
peers = defaultdict(dict)
for row in read("peers.tsv"):
    peers[row["predictor"]][row["file"]] = 0.0 if row["qs_best"] == "NA" else float(row["qs_best"])
# The 3D-BioInfo benchmark, which the crystal dimers come from, also has physiological ones.
benchmark = {s["file"] for s in read("sources.tsv") if "ppi-benchmark" in s["repo"]}

positive("native dimers", [rows[file] for file in dimers.values()])
positive("antibodies", [row for sides, files in antibodies(natives).items() for row in piscore(files, "--chains", sides).values()])
positive("right models", [rows[file] for file in right])
positive("wrong models", [rows[file] for file in wrong])
positive("crystal dimers", [rows[file] for file in crystals])
separate("right and wrong models", right, wrong, rows, peers)
separate("physiological and crystal dimers", [file for file in dimers.values() if file in benchmark], crystals, rows)
