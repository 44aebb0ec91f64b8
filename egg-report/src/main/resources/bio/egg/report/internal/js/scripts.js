// Scripts that show a model in PyMOL or ChimeraX as the page does. They hold the coordinates, so they work for a
// model from an archive, and for someone who was sent only the page. Of the user's text they hold only letters,
// digits and a few harmless signs, so nothing in a name can become a command.

const plainWord = text => text.replace(/[^A-Za-z0-9'*+]/g, "") || "X";

/** Chains keep their names if all are plain, and are numbered otherwise. */
function plainChains({ chains }) {
  return chains.every(name => /^[A-Za-z0-9]+$/.test(name)) ? chains : chains.map((_, chain) => `C${chain + 1}`);
}

/** An mmCIF file with the expected lDDT, from 0 to 100, as the B-factor. Atoms are numbered from 1. */
function mmcifOf(molecule) {
  const columns = ["group_PDB", "id", "type_symbol", "label_atom_id", "label_alt_id", "label_comp_id", "label_asym_id", "label_entity_id",
    "label_seq_id", "pdbx_PDB_ins_code", "Cartn_x", "Cartn_y", "Cartn_z", "occupancy", "B_iso_or_equiv", "auth_seq_id", "auth_asym_id",
    "pdbx_PDB_model_num"];
  const lines = ["data_model", "loop_", ...columns.map(column => `_atom_site.${column}`)];
  const chains = plainChains(molecule);
  const lastPlace = chains.map(() => -1);
  let serial = 0;
  for (const segment of molecule.segments()) {
    const [{ chain, kind, index }] = segment;
    const ligand = kind === "ligand";
    const entity = ligand ? chains.length + index + 1 : chain + 1;
    // A place in the sequence is skipped at each break, so that no bond is drawn across it.
    lastPlace[chain]++;
    for (const { name, number, code, atoms, lddt } of segment) {
      const place = ligand ? "." : ++lastPlace[chain];
      atoms.forEach(atom => lines.push([
        ligand ? "HETATM" : "ATOM", ++serial, plainWord(atom.element), `"${plainWord(atom.name)}"`, ".", `"${plainWord(name)}"`, `E${entity}`, entity,
        place, /^[A-Za-z]$/.test(code) ? code : "?", ...atom.inFile.map(value => value.toFixed(2)), 1, Math.round(100 * (lddt ?? 0)),
        number, chains[chain], 1,
      ].join(" ")));
    }
  }
  return lines.join("\n");
}

/** Python for the model, and for its colours and interfaces, each as ranges of the atoms' numbers. */
function scriptData(model, { molecule }, colouring) {
  let atoms = 0;
  const ranges = molecule.residues.map(residue => [atoms + 1, (atoms += residue.atoms.length)]);
  const rangesOf = residues => runs(residues, (a, b) => b.index === a.index + 1).map(run => [ranges[run[0].index][0], ranges[run.at(-1).index][1]]);
  const chains = plainChains(molecule);
  const colours = [...new Set(molecule.residues.map(colouring.colourOf))]
    .map(colour => [channels(colour), rangesOf(molecule.residues.filter(residue => colouring.colourOf(residue) === colour))]);
  const interfaces = molecule.interfaces.filter(pair => pair.residues.length)
    .map(pair => [`${pair.accuracy < WRONG ? "wrong" : "interface"}_${pair.sides.map(side => side.map(chain => chains[chain]).join("")).join("_")}`, rangesOf(pair.residues)]);
  return `NAME = "egg_${stemOf(model)}"
COLOURS = ${JSON.stringify(colours)}
INTERFACES = ${JSON.stringify(interfaces)}
MODEL = '''${mmcifOf(molecule).replace(/'{2,}/g, "'")}
'''`;
}

function savePymol(model, explorer) {
  download(`${stemOf(model)}.pml`, `# From an EGG report. Open this file in PyMOL. The B-factors are the expected lDDT, from 0 to 100.
python
${scriptData(model, explorer, explorer.colouring())}

from pymol import cmd

def select_atoms(name, ranges):
    cmd.select_list(name, NAME, [atom for first, last in ranges for atom in range(first, last + 1)], mode="id")

cmd.load_raw(MODEL, "cif", NAME)
cmd.dss(NAME)
cmd.show_as("cartoon", NAME)
cmd.show("sticks", NAME + " and organic")
cmd.show("spheres", NAME + " and inorganic")
for rgb, ranges in COLOURS:
    select_atoms("_painted", ranges)
    cmd.color("0x%02x%02x%02x" % tuple(rgb), "_painted")
for name, ranges in INTERFACES:
    select_atoms(name, ranges)
    if name.startswith("wrong"):
        cmd.show("sticks", name + " and not name N+C+O")
cmd.delete("_painted")
cmd.deselect()
cmd.orient(NAME)
python end
`);
}

function saveChimerax(model, explorer) {
  download(`${stemOf(model)}_chimerax.py`, `# From an EGG report. Open this file in ChimeraX. The B-factors are the expected lDDT, from 0 to 100.
${scriptData(model, explorer, explorer.colouring())}

import os
import tempfile
from chimerax.core.commands import run
from chimerax.mmcif import open_mmcif

with tempfile.TemporaryDirectory() as folder:
    path = os.path.join(folder, NAME + ".cif")
    with open(path, "w") as file:
        file.write(MODEL)
    structure = open_mmcif(session, path)[0][0]
session.models.add([structure])
spec = "#" + structure.id_string

def select_atoms(ranges):
    wanted = {atom for first, last in ranges for atom in range(first, last + 1)}
    run(session, "select clear", log=False)
    for atom in structure.atoms:
        atom.selected = atom.serial_number in wanted

run(session, "hide %s & protein atoms; cartoon %s" % (spec, spec))
for rgb, ranges in COLOURS:
    select_atoms(ranges)
    run(session, "color sel #%02x%02x%02x" % tuple(rgb))
for name, ranges in INTERFACES:
    select_atoms(ranges)
    run(session, "name frozen %s sel" % name)
    if name.startswith("wrong"):
        run(session, "show sel atoms")
run(session, "select clear; view " + spec)
`);
}
