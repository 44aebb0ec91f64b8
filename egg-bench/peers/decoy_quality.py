#!/usr/bin/env python3
"""Measures docking, decoy sets and sequence families.

Usage: decoy_quality.py docking TARGETS_TABLE EFFORT   how often the true pose is found
       decoy_quality.py shortcut DECOY_TABLE           whether clashes and area give a decoy away
       decoy_quality.py families TARGETS_TABLE         our families beside the table's

The shortcut check needs scikit-learn.
"""
import csv
import random
import statistics
import sys
from collections import Counter
from pathlib import Path

import egg_java


def table(path):
    return list(csv.DictReader(open(path), delimiter="\t"))


def numbers(lines):
    return [[float(cell) for cell in line.split("\t")] for line in lines]


def docking(targets, effort):
    ranks, seconds = zip(*numbers(egg_java.run("DockingSuccess", targets, effort)))
    print(f"of {len(ranks)}: first {ranks.count(1)}, in the top 100 {sum(rank > 0 for rank in ranks)};",
          f"median {statistics.median(seconds):.2f} s, longest {max(seconds):.2f} s")


def shortcut(decoys):
    """Tells docked wrong poses from near-native ones on up to 300 targets, five folds by family."""
    import numpy as np
    from sklearn.ensemble import GradientBoostingClassifier
    from sklearn.linear_model import LogisticRegression
    from sklearn.metrics import roc_auc_score
    from sklearn.model_selection import GroupKFold, cross_val_predict

    rows = table(decoys)
    names = sorted({row["target"] for row in rows})
    chosen = set(random.Random(1).sample(names, min(300, len(names))))
    rows = [row for row in rows if row["target"] in chosen and not row["method"].startswith("perturbed")]
    measured = np.array(numbers(egg_java.run("ClashesAndArea", *(Path(decoys).parent / row["file"] for row in rows))))
    right = np.array([row["method"].startswith(("near", "repacked")) for row in rows])
    groups = np.array([row["family"] for row in rows])
    for name, kept in ("all", measured[:, 0] > 0), ("dimers", measured[:, 0] == 2):
        x, y = np.log1p(measured[kept, 1:]), right[kept]
        line = f"{name}, {len(y)} decoys: AUC of area {roc_auc_score(y, x[:, 0]):.3f}, of clashes {roc_auc_score(y, -x[:, 1]):.3f}"
        for model in LogisticRegression(), GradientBoostingClassifier(random_state=1):
            score = cross_val_predict(model, x, y, groups=groups[kept], cv=GroupKFold(5), method="predict_proba")
            line += f", of both by {type(model).__name__} {roc_auc_score(y, score[:, 1]):.3f}"
        print(line)


def families(targets):
    rows = [row for row in table(targets) if row["kind"] == "native"]
    ours = egg_java.run("SequenceFamilies", *(Path(targets).parent / row["file"] for row in rows))
    theirs = [row["family"] for row in rows]
    for name, labels in ("ours", ours), ("the table's", theirs):
        print(f"{name}: {len(set(labels))} families, the largest of {max(Counter(labels).values())}")
    related = [pair for pair in zip(ours, theirs) if theirs.count(pair[1]) > 1]
    together = Counter(related)
    print(f"of {len(related)} targets with a relative in the table, {sum(together[pair] > 1 for pair in related)} have one of those in ours")


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    {"docking": docking, "shortcut": shortcut, "families": families}[sys.argv[1]](*sys.argv[2:])
