#!/usr/bin/env python3
"""Scores a dimer, and the dimer with one chain moved by 3 A, against maps that gemmi simulates.

Usage: maps.py DIMER.pdb. The maps are electron scattering density, low-pass filtered. Needs gemmi.
"""
import csv
import subprocess
import sys
import tempfile
from pathlib import Path

import gemmi
import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
import egg_java

structure = gemmi.read_pdb(sys.argv[1], max_line_length=72)
structure.setup_entities()
structure.remove_ligands_and_waters()
structure.remove_empty_chains()
box = structure.calculate_box(margin=20)
structure[0].transform_pos_and_adp(gemmi.Transform(gemmi.Mat33(), -box.minimum))
structure.cell = gemmi.UnitCell(*box.get_size().tolist(), 90, 90, 90)
structure.spacegroup_hm = "P 1"
calculator = gemmi.DensityCalculatorE()
calculator.d_min = 3
calculator.set_grid_cell_and_spacegroup(structure)
calculator.put_model_density_on_grid(structure[0])
density = calculator.grid.array
axes = np.meshgrid(*(np.fft.fftfreq(n, side / n) for n, side in zip(density.shape, box.get_size().tolist())), indexing="ij")
frequency = np.sqrt(sum(axis**2 for axis in axes))

print("resolution", "model", "pi_score", "ccc", "smoc", sep="\t")
with tempfile.TemporaryDirectory() as folder:
    structure.write_pdb(f"{folder}/true.pdb")
    for residue in structure[0][1]:
        for atom in residue:
            atom.pos += gemmi.Position(3, 0, 0)
    structure.write_pdb(f"{folder}/moved.pdb")
    for resolution in (5, 8, 12):
        filtered = np.fft.ifftn(np.fft.fftn(density) * (frequency <= 1 / resolution)).real
        ccp4 = gemmi.Ccp4Map()
        ccp4.grid = gemmi.FloatGrid(filtered.astype(np.float32), structure.cell, gemmi.SpaceGroup("P1"))
        ccp4.update_ccp4_header()
        ccp4.write_ccp4_map(f"{folder}/map.mrc")
        command = [egg_java.ROOT / "egg", "piscore", "true.pdb", "moved.pdb", "--map", "map.mrc", "--resolution", str(resolution)]
        for row in csv.DictReader(subprocess.check_output(command, cwd=folder, text=True).splitlines(), delimiter="\t"):
            print(resolution, *(row[column] for column in ("model", "pi_score", "ccc", "smoc")), sep="\t")
