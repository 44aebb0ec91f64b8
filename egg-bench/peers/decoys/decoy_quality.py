#!/usr/bin/env python3
"""Measures docking, decoy sets and sequence families.

Usage: decoy_quality.py docking TARGETS_TABLE EFFORT   how often the true pose is found
       decoy_quality.py packing TARGETS_TABLE          how often a side chain is built the right way
       decoy_quality.py shortcut DECOY_TABLE           whether clashes and area give a decoy away
       decoy_quality.py roughness TABLE...             whether the geometry of single chains does
       decoy_quality.py families TARGETS_TABLE         our families beside the table's

The checks of shortcuts and roughness need scikit-learn.
"""
import csv
import random
import statistics
import sys
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
import egg_java


def table(path):
    return list(csv.DictReader(open(path), delimiter="\t"))


def numbers(lines):
    return [[float(cell) for cell in line.split("\t")] for line in lines]


def docking(targets, effort):
    ranks, seconds = zip(*numbers(egg_java.run("DockingSuccess", targets, effort)))
    print(f"of {len(ranks)}: first {ranks.count(1)}, in the top 100 {sum(rank > 0 for rank in ranks)};",
          f"median {statistics.median(seconds):.2f} s, longest {max(seconds):.2f} s")


def packing(targets):
    natives = [Path(targets).parent / row["file"] for row in table(targets) if row["kind"] == "native"]
    residues, torsions, right, seconds = map(sum, zip(*numbers(egg_java.run("PackingSuccess", *random.Random(1).sample(natives, 50)))))
    print(f"{right / torsions:.0%} of {torsions:.0f} first torsions right; {1000 * seconds / residues:.2f} ms a residue")


def held_out_auc(model, x, y, families):
    """The area under the ROC curve in five folds by family."""
    from sklearn.metrics import roc_auc_score
    from sklearn.model_selection import GroupKFold, cross_val_predict

    return roc_auc_score(y, cross_val_predict(model, x, y, groups=families, cv=GroupKFold(5), method="predict_proba")[:, 1])


def shortcut(decoys):
    """Tells docked wrong poses from near-native ones on up to 300 targets."""
    import numpy as np
    from sklearn.ensemble import GradientBoostingClassifier
    from sklearn.linear_model import LogisticRegression
    from sklearn.metrics import roc_auc_score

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
            line += f", of both by {type(model).__name__} {held_out_auc(model, x, y, groups[kept]):.3f}"
        print(line)


def roughness(*tables):
    """Tells right models (QS-best from 0.6) from wrong ones (under 0.3), on up to 2,000 rows. Natives count as right."""
    from sklearn.ensemble import GradientBoostingClassifier

    rows = [(Path(path).parent / row["file"], float(row.get("qs_best") or 1), row["family"])
            for path in tables for row in table(path) if row.get("set") != "disputed" and row.get("kind") != "crystal"]
    rows = [row for row in rows if not 0.3 <= row[1] < 0.6]
    files, scores, groups = zip(*random.Random(1).sample(rows, min(2000, len(rows))))
    right = [score >= 0.6 for score in scores]
    auc = held_out_auc(GradientBoostingClassifier(random_state=1), numbers(egg_java.run("Roughness", *files)), right, groups)
    print(f"{len(right)} models, {sum(right)} of them right: AUC {auc:.3f}")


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
    {"docking": docking, "packing": packing, "shortcut": shortcut, "roughness": roughness, "families": families}[sys.argv[1]](*sys.argv[2:])
