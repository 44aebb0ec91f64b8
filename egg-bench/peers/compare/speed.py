#!/usr/bin/env python3
"""Times egg compare beside DockQ, as whole processes on one thread.

Usage: speed.py SHARED WORK DOCKQ

Times are CPU seconds; ours include Java's compiler threads. DockQ's command takes one model, so it
is timed on every tenth and scaled.
"""
import resource
import subprocess
import sys
from pathlib import Path

import sample

shared, work, dockq = (Path(argument).absolute() for argument in sys.argv[1:])


def seconds(job):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    job()
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def pool(target):
    corpus = shared / "corpus/test"
    sources = sorted((corpus / "models" / target).glob("*.bcif.gz"))[:200]
    cases = [sample.Case(target, target, work / f"pools/{target}/{i}.pdb", work / f"references/{target}.pdb", None) for i in range(len(sources))]
    sample.save([(source, case.model) for source, case in zip(sources, cases)])
    return cases


def run_dockq(cases):
    for case in cases:
        subprocess.run([dockq, case.model, case.reference, "--short", "--n_cpu", "1"], capture_output=True)


targets = [case for case in sample.proteins(shared, work) if case.group == "targets"]
sample.compare(*sample.listed(targets[:1], work / "timed.tsv"))  # The first run makes the launcher's class archive.
for name, cases in ("100 targets", targets), ("one pool of 200 (T1109o)", pool("T1109o")):
    arguments = sample.listed(cases, work / "timed.tsv")
    theirs = 10 * seconds(lambda: run_dockq(cases[::10]))
    print(f"{name}: DockQ {theirs:.1f} s")
    for what, options in ("every score", []), ("DockQ alone", ["--per", "interface"]):
        ours = seconds(lambda: sample.compare(*arguments, *options))
        print(f"  egg, {what}: {ours:.1f} s, {theirs / ours:.0f} times as fast")
