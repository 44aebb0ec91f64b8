#!/usr/bin/env python3
"""Aligns the chains of a folder of natives with their relatives in that folder, using blastp.

Usage: native_alignments.py NATIVES OUTPUT

A chain gets an aligned FASTA file if it has three or more relatives under 95% identity. These
shallow alignments are what the bundled PI-score models learned conservation from.
"""
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
import egg_java

natives, output = map(Path, sys.argv[1:])
chains = egg_java.run("ChainSequences", *sorted(natives.iterdir()))
sequences = sorted({s for s in (line.split("\t")[2] for line in chains) if len(s) >= 30})
with tempfile.TemporaryDirectory() as folder:
    fasta = Path(folder, "chains.fasta")
    fasta.write_text("".join(f">{i}\n{s}\n" for i, s in enumerate(sequences)))
    subprocess.run(["makeblastdb", "-dbtype", "prot", "-in", fasta], stdout=subprocess.DEVNULL, check=True)
    search = ["blastp", "-query", fasta, "-db", fasta, "-evalue", "1e-4", "-max_hsps", "1", "-max_target_seqs", "60"]
    hits = subprocess.check_output([*search, "-comp_based_stats", "0", "-outfmt", "6 qseqid pident qstart qseq sseq"], text=True)
relatives = defaultdict(set)
for query, identity, start, own, other in map(str.split, hits.splitlines()):
    if float(identity) < 95:
        row = "-" * (int(start) - 1) + "".join(b for a, b in zip(own, other) if a != "-")
        relatives[int(query)].add(row.ljust(len(sequences[int(query)]), "-"))
output.mkdir(parents=True, exist_ok=True)
for query, rows in relatives.items():
    if len(rows) >= 3:
        text = "".join(f">{i}\n{row}\n" for i, row in enumerate([sequences[query], *sorted(rows)]))
        (output / f"{query}.fasta").write_text(text)
