"""The real models on which true scores are checked, saved in formats that every peer reads."""
import csv
import io
import random
import re
import subprocess
import sys
import tarfile
from collections import namedtuple
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
import egg_java

# `label` is the corpus's row for the model, whose TM-score is US-align's.
Case = namedtuple("Case", "group target model reference label")
POOLS = {"H1106": 30, "T1109o": 20, "T1132o": 5, "H1171v1": 4, "1xu1": 6}
MOST_RESIDUES = 700


def table(text):
    return list(csv.DictReader(io.StringIO(text), delimiter="\t"))


def compare(*args):
    command = [egg_java.ROOT / "egg", "compare", *args, "--threads", "1"]
    return table(subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout)


def save(pairs):
    missing = [(source, copy) for source, copy in dict.fromkeys(pairs) if not copy.exists()]
    for _, copy in missing:
        copy.parent.mkdir(parents=True, exist_ok=True)
    if missing:
        egg_java.run("SaveAs", *(path for pair in missing for path in pair))


def proteins(shared, work):
    """One model each of 100 targets and of 35 more that have three chains, and some of five pools."""
    models, sizes = {}, {}
    for part in shared / "corpus/train", shared / "corpus/test":
        sizes |= {row["target"]: row for row in table((part / "targets.tsv").read_text()) if row["kind"] == "native"}
        for row in table((part / "models.tsv").read_text()):
            models.setdefault(row["target"], []).append((part, row))
    rng = random.Random(1)
    targets = [name for name in sorted(models) if name not in POOLS and int(sizes[name]["residues"]) <= MOST_RESIDUES]
    rng.shuffle(targets)
    chosen = [("targets", name, 1) for name in targets[:100]]
    chosen += [("three chains", name, 1) for name in targets[100:] if sizes[name]["chains"] == "3"][:35]
    chosen += [(name, name, count) for name, count in POOLS.items()]
    cases, copies = [], []
    for group, name, count in chosen:
        for i, (part, row) in enumerate(rng.sample(models[name], count)):
            cases.append(Case(group, name, work / f"models/{name}/{i}.pdb", work / f"references/{name}.pdb", row))
            copies += [(part / row["file"], cases[-1].model), (part / sizes[name]["file"], cases[-1].reference)]
    save(copies)
    return cases


def with_other_molecules(shared, work):
    """Only the first has an experimental reference. In the others, one sample stands in for it."""
    jobs = {}
    for name in "protenix-dna", "af3-server-dna", "chai":
        with tarfile.open(shared / f"layouts/{name}.tar.gz") as archive:
            members = [member for member in archive if member.isfile() and member.name.endswith(".cif")]
            jobs[name] = sorted(work / member.name for member in members)
            archive.extractall(work, members)
        for file in jobs[name]:
            add_occupancies(file)
    cases = {name: [Case(name, name, model, files[0], None) for model in files[1:]] for name, files in jobs.items()}
    return cases["protenix-dna"] + cases["af3-server-dna"], cases["af3-server-dna"] + cases["chai"]


def add_occupancies(file):
    """DockQ cannot read mmCIF without them."""
    text = file.read_text()
    if "_atom_site.occupancy" not in text:
        text = re.sub(r"(?m)^(ATOM|HETATM) .*", r"\g<0> 1", text)
        file.write_text(re.sub(r"(?m)^(ATOM|HETATM) ", r"_atom_site.occupancy\n\g<0>", text, count=1))


def listed(cases, file):
    """The arguments with which egg compare takes these cases."""
    file.write_text("model\treference\n" + "".join(f"{case.model}\t{case.reference}\n" for case in cases))
    return [*(case.model for case in cases), "--references", file]
