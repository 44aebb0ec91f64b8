#!/usr/bin/env python3
"""Prints the figures of docs/model-card.md: accuracy by kind of target, and checks for shortcuts.

Usage: model_card.py CORPUS_PART

The folder holds models.tsv, targets.tsv and peers.tsv. Brackets are 95% intervals from 1,000
bootstrap samples of whole targets. Needs NumPy.
"""
import csv
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import numpy

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
import egg_java

PART = Path(sys.argv[1]).resolve()
# The two ends of a heavy chain's third hypervariable loop; nanobodies have them too.
ANTIBODY = re.compile(r"Y[YF]C.{3,32}WG.G")


def table(name):
    return list(csv.DictReader((PART / name).open(), delimiter="\t"))


def score(rows):
    run = subprocess.run([egg_java.ROOT / "egg", "score", "--evidence", "structure", *(PART / row["file"] for row in rows)], stdout=subprocess.PIPE, text=True)
    return {str(Path(row["model"]).relative_to(PART)): row for row in csv.DictReader(run.stdout.splitlines(), delimiter="\t")}


def kinds_of(sequences):
    longest = max(sequences, key=len)
    shares_longest = [sum(s[i:i + 5] in longest for i in range(len(s) - 4)) > len(s) / 2 for s in sequences]
    found = {"all": True, "antibodies": any(map(ANTIBODY.search, sequences)), "peptides": min(map(len, sequences)) < 30,
             "homomers": all(shares_longest), "3+ chains": len(sequences) > 2, "5+ chains": len(sequences) > 4, "dimers": len(sequences) == 2}
    return [kind for kind, holds in found.items() if holds]


def with_interval(statistic, pools):
    random = numpy.random.default_rng(1)
    of = lambda chosen: statistic(*numpy.concatenate([pools[i] for i in chosen]).T)
    with numpy.errstate(all="ignore"):
        low, high = numpy.nanpercentile([of(random.integers(len(pools), size=len(pools))) for _ in range(1000)], [2.5, 97.5])
    return f"{of(range(len(pools))):.3f} [{low:.2f}, {high:.2f}]"


def main():
    natives = [row for row in table("targets.tsv") if row["kind"] == "native"]
    models = [row for row in table("models.tsv") if row["set"] in ("predicted", "docked")]
    chains = defaultdict(list)
    for line in egg_java.run("ChainSequences", *(PART / row["file"] for row in natives)):
        chains[line.split("\t")[0]].append(line.split("\t")[2])
    kinds = {row["target"]: kinds_of(chains[str(PART / row["file"])]) for row in natives}
    ours = score(models + natives)
    peer = {row["file"]: row for row in table("peers.tsv") if row["predictor"] == "voroif-gnn"}
    number = lambda rows, row: float(rows[row["file"]]["qs_best"].replace("NA", "0"))
    pearson = lambda truth, found: numpy.corrcoef(truth, found)[0, 1]
    l1 = lambda truth, found: abs(truth - found).mean()

    print("kind\ttargets\tmodels\tpearson\tpeer_pearson\tl1\tpeer_l1\tconstant_l1\tnatives\tmean_native_qs")
    for kind in ("all", "dimers", "antibodies", "peptides", "homomers", "3+ chains", "5+ chains"):
        pools = defaultdict(list)
        for row in models:
            if kind in kinds[row["target"]]:
                pools[row["target"]].append((float(row["qs_best"]), number(ours, row), number(peer, row)))
        pools = [numpy.array(pool) for pool in pools.values()]
        figures = ["NA"] * 5
        if len(pools) >= 3:
            truth = numpy.concatenate(pools)[:, 0]
            figures = [with_interval(statistic, [pool[:, [0, column]] for pool in pools]) for statistic in (pearson, l1) for column in (1, 2)]
            figures.append(f"{l1(truth, numpy.median(truth)):.3f}")
        own = [number(ours, row) for row in natives if kind in kinds[row["target"]]]
        print(kind, len(pools), sum(map(len, pools)), *figures, len(own), f"{numpy.mean(own):.3f}", sep="\t")

    print(*egg_java.run("Shortcuts", PART), sep="\n")


if __name__ == "__main__":
    main()
