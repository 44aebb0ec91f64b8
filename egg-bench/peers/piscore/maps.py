#!/usr/bin/env python3
"""Gives ccc and smoc for a dimer, and for the dimer with one chain moved by 3 A, beside NumPy's values.

Usage: maps.py DIMER.pdb.gz. The maps are the dimer's atoms as points, low-pass filtered. Needs NumPy and SciPy.
"""
import csv
import gzip
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from scipy.spatial import KDTree

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
import egg_java

VOXEL, MARGIN, CONTACT = 1.5, 20, 7
LINES = [line for line in gzip.open(sys.argv[1], "rt") if line.startswith("ATOM")]
TRUE = np.array([[float(line[at:at + 8]) for at in (30, 38, 46)] for line in LINES])
ELECTRONS = np.array([{"C": 6, "N": 7, "O": 8, "S": 16}[line[13]] for line in LINES])
RESIDUES = np.array([line[21:27] for line in LINES])
FIRST_CHAIN = np.array([line[21] == LINES[0][21] for line in LINES])
ALPHA = np.array([line[12:16] == " CA " for line in LINES])
ORIGIN = np.floor(TRUE.min(0)) - MARGIN
SHAPE = ((TRUE.max(0) + MARGIN - ORIGIN) / VOXEL).astype(int)
CENTRES = ORIGIN + VOXEL * np.indices(SHAPE).reshape(3, -1).T


def summed(along_x, along_y, along_z):
    """The sum over atoms of their electrons times one factor for each axis, on the whole grid."""
    planes = (along_x[:, :, None] * along_y[:, None]).reshape(len(LINES), -1)
    return (planes.T @ (ELECTRONS[:, None] * along_z)).reshape(SHAPE)


def filtered(resolution):
    """The exact Fourier transform of the atoms, cut off at the resolution and taken back."""
    axes = [np.fft.fftfreq(n, VOXEL) for n in SHAPE]
    phases = [np.exp(-2j * np.pi * np.outer(along, axis)) for along, axis in zip((TRUE - ORIGIN).T, axes)]
    inside = sum(axis**2 for axis in np.meshgrid(*axes, indexing="ij")) <= resolution**-2
    return np.fft.ifftn(summed(*phases) * inside).real.astype("<f4")


def write_map(file, density):
    header = bytearray(1024)
    struct.pack_into("<10i6f3i", header, 0, *SHAPE, 2, 0, 0, 0, *SHAPE, *SHAPE * VOXEL, 90, 90, 90, 1, 2, 3)
    struct.pack_into("<3f4s", header, 196, *ORIGIN, b"MAP ")
    file.write_bytes(header + density.tobytes(order="F"))


def scores(xyz, density, resolution):
    """The definitions in docs/pi-score.md, with Gaussians that are cut off nowhere."""
    sigma = 0.225 * resolution
    axes = [start + VOXEL * np.arange(n) for start, n in zip(ORIGIN, SHAPE)]
    model = summed(*(np.exp(-(axis - along[:, None])**2 / (2 * sigma**2)) for along, axis in zip(xyz.T, axes))).ravel()
    voxels = KDTree(CENTRES)

    def around(atoms):
        zone = np.unique(np.concatenate(voxels.query_ball_point(atoms, max(2.5 * sigma, VOXEL))))
        return density.ravel()[zone].astype(float), model[zone]

    first, second = ALPHA & FIRST_CHAIN, ALPHA & ~FIRST_CHAIN
    close = np.linalg.norm(xyz[first][:, None] - xyz[second], axis=2) <= CONTACT
    zones = [around(xyz[RESIDUES == residue]) for residue in [*RESIDUES[first][close.any(1)], *RESIDUES[second][close.any(0)]]]
    return np.corrcoef(*around(xyz))[0, 1], np.mean([a @ b / np.sqrt((a @ a) * (b @ b)) for a, b in zones])


models = {"true.pdb": TRUE, "moved.pdb": TRUE + np.outer(~FIRST_CHAIN, [3, 0, 0])}
print("resolution", "model", "ccc", "smoc", "numpy_ccc", "numpy_smoc", sep="\t")
with tempfile.TemporaryDirectory() as folder:
    for name, xyz in models.items():
        Path(folder, name).write_text("".join("%s%8.3f%8.3f%8.3f\n" % (line[:30], *at) for line, at in zip(LINES, xyz)))
    for resolution in (5, 8, 12):
        density = filtered(resolution)
        write_map(Path(folder, "map.mrc"), density)
        command = [egg_java.ROOT / "egg", "piscore", *models, "--map", "map.mrc", "--resolution", str(resolution)]
        for row in csv.DictReader(subprocess.check_output(command, cwd=folder, text=True).splitlines(), delimiter="\t"):
            expected = (f"{value:.4f}" for value in scores(models[row["model"]], density, resolution))
            print(resolution, row["model"], row["ccc"], row["smoc"], *expected, sep="\t")
