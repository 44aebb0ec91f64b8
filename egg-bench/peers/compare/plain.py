"""The scores that neither peer has, straight from their definitions. A residue is `chain:number`."""
import numpy as np

LEFT_OUT = {"HOH", "ZN", "LIG"}


def read(path):
    """Each residue's heavy atoms by name."""
    residues, columns = {}, []
    for line in path.read_text().splitlines():
        if line.startswith("_atom_site."):
            columns.append(line.strip().split(".")[1])
        elif line.startswith(("ATOM", "HETATM")) and columns:
            cell = dict(zip(columns, (word.strip('"') for word in line.split())))
            if cell["label_comp_id"] not in LEFT_OUT and cell["type_symbol"] != "H":
                atoms = residues.setdefault(f"{cell['auth_asym_id']}:{cell['auth_seq_id']}", {})
                atoms.setdefault(cell["label_atom_id"], [float(cell[f"Cartn_{axis}"]) for axis in "xyz"])
        elif line.startswith(("ATOM", "HETATM")):
            atoms = residues.setdefault(f"{line[21]}:{line[22:27].strip()}", {})
            atoms[line[12:16].strip()] = [float(line[at : at + 8]) for at in (30, 38, 46)]
    return residues


def distances(first, second):
    squares = (first**2).sum(1)[:, None] + (second**2).sum(1) - 2 * first @ second.T
    return np.sqrt(np.maximum(squares, 0))


def closest(residues):
    """The shortest distance of each two residues of different chains that come within 5 A."""
    chains, found = {}, {}
    for name, atoms in residues.items():
        chains.setdefault(name.split(":")[0], []).extend((name, xyz) for xyz in atoms.values())
    parts = [([name for name, _ in atoms], np.array([xyz for _, xyz in atoms])) for atoms in chains.values()]
    for i, (names, xyz) in enumerate(parts):
        for other_names, other in parts[:i]:
            apart = distances(xyz, other)
            for a, b in zip(*np.nonzero(apart <= 5)):
                pair = frozenset((names[a], other_names[b]))
                found[pair] = min(found.get(pair, 5), apart[a, b])
    return found


def misfit(moving, fixed, weights):
    """The points' distances after a weighted fit (Kabsch)."""
    moving, fixed = (xyz - np.average(xyz, 0, weights) for xyz in (moving, fixed))
    u, _, v = np.linalg.svd((moving * weights[:, None]).T @ fixed)
    u[:, 2] *= np.sign(np.linalg.det(u @ v))
    return np.linalg.norm(moving @ u @ v - fixed, axis=1)


def best_sum(moving, fixed, weights, length):
    """The highest TM-like sum that reweighted fits reach, starting from runs of points."""
    scale, best, count = max(0.5, 1.24 * np.cbrt(length - 15) - 1.8), 0, len(moving)
    for size in {count, max(min(4, count), count // 2), min(4, count)} - {0}:
        for start in range(0, count - size + 1, max(1, size // 2, count // 12)):
            pull = np.zeros(count)
            pull[start : start + size] = 1
            for _ in range(8):
                terms = 1 / (1 + (misfit(moving, fixed, pull) / scale) ** 2)
                best, pull = max(best, weights @ terms), weights * terms**2 + 1e-9
    return best / length


def contact_scores(model, reference, partner):
    """ICS and IPS; for proteins also fnal, irmsd and interface_similarity."""
    model = {partner.get(name, name + "?"): atoms for name, atoms in model.items()}
    chain_of = {name.split(":")[0]: other.split(":")[0] for name, other in partner.items()}
    model = {(chain_of[name.split(":")[0]] + ":" + name if name.endswith("?") else name): atoms for name, atoms in model.items()}
    ours, truth = closest(model), closest(reference)
    patch, true_patch = set().union(*ours), set().union(*truth)
    scores = {
        "ics": 2 * len(ours.keys() & truth.keys()) / (len(ours) + len(truth)),
        "ips": len(patch & true_patch) / len(patch | true_patch),
    }
    if any("C3'" in atoms for atoms in reference.values()):
        return scores
    ours, truth = ({pair for pair, apart in pairs.items() if apart <= 4.5} for pairs in (ours, truth))
    patch, true_patch = set().union(*ours), set().union(*truth)
    fitted = [name for name in reference if name in true_patch and "CA" in model.get(name, ()) and "CA" in reference[name]]
    both = [name for name in fitted if name in patch]
    points = lambda names: (np.array([side[name]["CA"] for name in names]) for side in (model, reference))
    degree = lambda pairs, name: sum(name in pair for pair in pairs)
    kept = [degree(ours & truth, name) * (1 / degree(ours, name) + 1 / degree(truth, name)) / 2 for name in both]
    return scores | {
        "fnal": len(patch & true_patch) / len(true_patch),
        "irmsd": np.sqrt(np.mean(misfit(*points(fitted), np.ones(len(fitted))) ** 2)),
        "interface_similarity": best_sum(*points(both), np.array(kept), len(true_patch)),
    }


def alike(atoms):
    """The pairs of atoms whose names a residue may swap. Tryptophan and isoleucine have none."""
    pairs = [(stem + "1", stem + "2") for stem in ("OP", "NH", "OD", "OE", "CD", "CE", "CG")]
    none = "NE1" in atoms or {"CG1", "CD1"} <= atoms.keys()
    return [] if none else [pair for pair in pairs if set(pair) <= atoms.keys()]


def lddt(model, reference, partner):
    model = {partner.get(name): atoms for name, atoms in model.items()}
    atoms = [(name, atom) for name in reference for atom in reference[name] if atom != "OXT"]
    index = {atom: i for i, atom in enumerate(atoms)}
    true = np.array([reference[name][atom] for name, atom in atoms])
    found = np.array([model.get(name, {}).get(atom, [np.nan] * 3) for name, atom in atoms])
    residue = np.unique([name for name, _ in atoms], return_inverse=True)[1]
    swaps = [[index[name, atom] for pair in alike(reference[name]) for atom in pair] for name in reference]
    fixed = ~np.isin(range(len(atoms)), sum(swaps, []))

    def passed(rows, stand_ins, mask=True):
        """For each distance that is tested, the thresholds that it passes."""
        lengths = distances(true[rows], true)
        i, j = np.nonzero((lengths <= 15) & (residue[rows, None] != residue) & mask)
        errors = abs(np.linalg.norm(found[stand_ins][i] - found[j], axis=1) - lengths[i, j])
        return sum(errors < limit for limit in (0.5, 1, 2, 4))

    for rows in filter(None, swaps):
        swapped = [rows[i ^ 1] for i in range(len(rows))]
        if passed(rows, swapped, fixed).sum() > passed(rows, rows, fixed).sum():
            found[rows] = found[swapped]
    return np.concatenate([passed(rows, rows) for rows in np.array_split(np.arange(len(atoms)), 50)]).mean() / 4
