#!/usr/bin/env python3
"""Times the reading of structures beside gemmi, as the least CPU time of many.

Usage: read_vs_gemmi.py STRUCTURE...

Both read the PDB and mmCIF files that gemmi writes of each structure. gemmi keeps more of a file
than we do: occupancies, B-factors and the header.
"""
import sys
import tempfile
import time
import timeit

import egg_java
import gemmi

with tempfile.TemporaryDirectory() as folder:
    for source in sys.argv[1:]:
        pdb, cif = f"{folder}/x.pdb", f"{folder}/x.cif"
        egg_java.run("SaveAs", source, pdb)
        structure = gemmi.read_structure(pdb)
        structure.setup_entities()
        structure.write_pdb(pdb)
        structure.make_mmcif_document().write_file(cif)
        for file, ours in zip((pdb, cif), egg_java.run("ReadTimes", pdb, cif)):
            theirs = 1e3 * min(timeit.repeat(lambda: gemmi.read_structure(file), timer=time.process_time, number=1, repeat=20))
            print(f"{structure[0].count_atom_sites()} atoms, {file[-3:]}: egg {float(ours):.2f} ms, gemmi {theirs:.2f} ms")
