#!/usr/bin/env python3
"""Checks every column of egg compare against DockQ, OpenStructure, US-align or a plain computation.

Usage: agreement.py SHARED WORK DOCKQ_PYTHON

Run it with the Python that has Debian's python3-ost; DOCKQ_PYTHON is one that has DockQ. The peers'
results are kept in WORK and used again. DockQ maps chains and pairs residues itself. OpenStructure
2.3 is given our mapping, and the plain computations our pairs of residues.
"""
import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import ost.conop
import ost.io
import ost.mol.alg.qsscoring
from ost.mol import alg

import plain
import sample

LIMIT = 0.005
DOCKQ_COLUMNS = {"dockq": "DockQ", "fnat": "fnat", "fnonnat": "fnonnat", "irmsd": "iRMSD", "lrmsd": "LRMSD", "clashes": "clashes", "reference_contacts": "nat_total"}
shared, work, dockq_python = (Path(argument).absolute() for argument in sys.argv[1:])
checks = defaultdict(list)


def check(column, case, ours, theirs, where=""):
    checks[column].append((f"{case.model.relative_to(work)} {where}", float("nan" if ours == "NA" else ours), float(theirs)))


def ours(cases, *options):
    rows = defaultdict(list)
    for row in sample.compare(*sample.listed(cases, work / "cases.tsv"), *options):
        rows[Path(row["model"])].append(row)
    return rows


def kept(case, name, compute):
    file = case.model.with_suffix(f".{name}.json")
    if not file.exists():
        file.write_text(json.dumps(compute()))
    return json.loads(file.read_text())


def dockq(cases, name, options):
    """DockQ's results, for the cases that it accepts."""
    files = {case.model: case.model.with_suffix(f".{name}.json") for case in cases}
    jobs = [[case.model, case.reference, "--json", files[case.model], *options(case)] for case in cases if not files[case.model].exists()]
    lines = "".join(json.dumps(list(map(str, job))) + "\n" for job in jobs)
    subprocess.run([dockq_python, Path(__file__).with_name("run_dockq.py")], input=lines, text=True, check=True)
    print(f"DockQ ({name}) gave a result for {sum(file.exists() for file in files.values())} of {len(cases)} models")
    return [(case, json.loads(files[case.model].read_text())) for case in cases if files[case.model].exists()]


def against_dockq(cases, name, our_options=(), its_options=()):
    models, interfaces = ours(cases, *our_options), ours(cases, "--per", "interface", *our_options)

    def options(case):
        """Its search takes minutes on the largest target, so there it gets our mapping."""
        pairs = {pair for row in interfaces[case.model] for pair in zip(row["model_chains"].split(":"), row["reference_chains"].split(":"))}
        mapping = ":".join("".join(side) for side in zip(*sorted(pairs, key=lambda pair: pair[1])))
        return [*its_options, *(["--mapping", mapping] if case.target == "H1171v1" else [])]

    for case, theirs in dockq(cases, name, options):
        results, (model,) = theirs["best_result"], models[case.model]
        check(f"{name}: dockq", case, model["dockq"], theirs["GlobalDockQ"])
        wave = sum(one["DockQ"] * one["nat_total"] for one in results.values()) / sum(one["nat_total"] for one in results.values())
        check(f"{name}: dockq_wave", case, model["dockq_wave"], wave)
        for row in interfaces[case.model]:
            chains = row["reference_chains"].split(":")
            one = results.get("".join(chains)) or results["".join(chains[::-1])]
            for column, key in DOCKQ_COLUMNS.items():
                check(f"{name}: interface {column}", case, row[column], one[key], f"{row['model_chains']}>{row['reference_chains']} (DockQ: {one['chain1']}:{one['chain2']})")
    return models


def against_small_molecules(cases):
    """DockQ calls each ligand a chain, as mmCIF's labels do."""
    rows = ours(cases, "--per", "ligand")
    for case, theirs in dockq(cases, "ligands", lambda case: ["--small_molecule"]):
        for row in rows[case.model]:
            chains = row["reference_chain"], row["reference_ligand"].split(":")[0]
            one = theirs["best_result"].get("".join(chains)) or theirs["best_result"]["".join(chains[::-1])]
            check("ligand lrmsd", case, row["lrmsd"], one["LRMSD"], ":".join(chains))


def openstructure(case, mapping, scores):
    reference, model = (ost.io.LoadPDB(str(file)) for file in (case.reference, case.model))
    try:
        scorer = alg.qsscoring.QSscorer(*(ost.mol.CreateEntityFromView(one.Select("aname!=OXT"), True) for one in (reference, model)))
    except alg.qsscoring.QSscoreError:
        return {}
    if scorer.qs_ent_1.removed_chains:  # It leaves out chains of under 20 residues.
        return {}
    scorer.chain_mapping = dict(pair.split(":")[::-1] for pair in mapping.split(","))
    if scores == "qs":
        return {"qs_best": scorer.best_score, "qs_global": scorer.global_score}
    return {"lddt": scorer.GetOligoLDDTScorer(alg.lDDTSettings(), False).oligo_lddt}


def plainly(scores, case, residues):
    partner = {
        f"{row['chain']}:{row['number']}{row['insertion_code'].replace('NA', '')}": row["reference_residue"]
        for row in residues
        if row["reference_residue"] != "NA"
    }
    return scores(plain.read(case.model), plain.read(case.reference), partner)


def main():
    ost.PushVerbosityLevel(0)
    ost.conop.SetDefaultLib(ost.conop.CompoundLib.Load("/var/cache/openstructure/compounds.chemlib"))
    proteins = sample.proteins(shared, work)
    nucleic, ligands = sample.with_other_molecules(shared, work)
    models = against_dockq(proteins + nucleic, "dockq")
    against_dockq(proteins[:20], "peptide", ["--capri-peptide"], ["--capri_peptide"])
    against_small_molecules(ligands)
    residues = ours(proteins + nucleic, "--per", "residue")
    for case in proteins + nucleic:
        (row,) = models[case.model]
        for column, value in kept(case, "plain", lambda: plainly(plain.contact_scores, case, residues[case.model])).items():
            check(f"plain: {column}", case, row[column], value)
        check("plain: lddt", case, row["lddt"], kept(case, "plain-lddt", lambda: plainly(plain.lddt, case, residues[case.model])))
        if case.label:
            check("US-align: tm_score", case, row["tm_score"], case.label["tm_score"])
    report()
    for scores, count in ("qs", None), ("lddt", 100):  # Its lDDT takes seconds on all but the smallest.
        for case in sorted(proteins, key=lambda case: case.reference.stat().st_size)[:count]:
            (row,) = models[case.model]
            for column, value in kept(case, scores, lambda: openstructure(case, row["mapping"], scores)).items():
                check(f"OpenStructure: {column}", case, row[column], value)
        report()


def report():
    for column, values in checks.items():
        far = [value for value in values if not abs(value[1] - value[2]) <= LIMIT]
        print(f"{column}: {len(values) - len(far)} of {len(values)} within {LIMIT}")
        for name, mine, theirs in far:
            print(f"    {name}: ours {mine:.4f}, theirs {theirs:.4f}")
    checks.clear()


main()
