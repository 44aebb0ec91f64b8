// A model's residues and interfaces, from its block of data.

/** Two residues whose CA atoms (in nucleic acids, C4') are further apart than this, in Å, are not joined. */
const LONGEST_STEP = { protein: 4.5, nucleotide: 8.5 };

/** Interfaces and residues are probably wrong below the first value, and uncertain below the second. */
const WRONG = 0.5;
const UNCERTAIN = 0.7;

class Molecule {
  /** Protein residues come first. The PAE and the profile run along `polymer`, in which a residue has its `place`. */
  constructor(details) {
    this.details = details;
    this.chains = details.chains;
    this.residues = Molecule.readResidues(details);
    this.protein = this.residues.filter(residue => residue.kind === "protein");
    this.polymer = this.residues.filter(residue => residue.kind !== "ligand");
    this.polymer.forEach((residue, place) => (residue.place = place));
    this.hasLddt = details.lddt != null;
    this.hasPlddt = details.plddt != null;
    this.interfaces = details.interfaces.map(pair => this.readInterface(pair))
      .sort((a, b) => b.judged - a.judged || (a.judged ? a.accuracy - b.accuracy : b.contacts - a.contacts));
    this.judged = this.interfaces.filter(pair => pair.judged);
    this.judged.forEach(pair => pair.residues.forEach(residue => (residue.worstInterface ??= pair)));
    this.stretches = this.weakStretches();
  }

  /** Each atom is stored as its step from the one before, in hundredths of an Å. */
  static readResidues({ chains, types, residues, steps, fit, secondary, lddt, plddt }) {
    const move = point => fit?.rows.map(row => dot(row, point) + row[3]) ?? point;
    let hundredths = [0, 0, 0];
    let next = 0;
    return residues.map(([chain, number, code, type], index) => {
      const { name, kind, atoms: names, elements } = types[type];
      const atoms = names.map((atomName, slot) => {
        hundredths = plus(hundredths, steps.slice(next, (next += 3)));
        const inFile = times(hundredths, 0.01);
        return { name: atomName, element: elements[slot], inFile, at: move(inFile) };
      });
      const anchor = atoms.find(atom => atom.name === (kind === "protein" ? "CA" : "C4'")) ?? atoms[0];
      return {
        index, chain, number, code, name, kind, atoms, at: anchor.at, label: `${chains[chain]}: ${name} ${number}${code}`,
        shape: secondary[index], lddt: lddt?.[index], plddt: plddt?.[index],
      };
    });
  }

  /** Each of its two `sides` is a list of chains. It is `judged` if it has contacts, and no nucleic acid. */
  readInterface(pair) {
    return {
      ...pair,
      chains: pair.sides.flat(),
      judged: pair.contacts > 0 && pair.accuracy != null,
      residues: pair.residues.map(index => this.residues[index]),
    };
  }

  /** Runs of residues with a low expected lDDT, worst first. */
  weakStretches() {
    const weak = this.protein.filter(residue => residue.lddt != null && residue.lddt < UNCERTAIN);
    return runs(weak, (a, b) => a.chain === b.chain && b.index === a.index + 1).map(residues => {
      const stretch = {
        residues, label: this.describe(residues), lddt: mean(residues.map(residue => residue.lddt)),
        plddt: this.hasPlddt ? mean(residues.map(residue => residue.plddt)) : null,
      };
      residues.forEach(residue => (residue.stretch = stretch));
      return stretch;
    }).sort((a, b) => a.lddt - b.lddt);
  }

  /** Names consecutive residues. */
  describe(residues) {
    const [first, last] = [residues[0], residues.at(-1)];
    if (first === last || first.chain !== last.chain) {
      return first === last ? first.label : `${first.label} to ${last.label}`;
    }
    return `${this.chains[first.chain]}: ${first.number}${first.code}–${last.number}${last.code}`;
  }

  /** The runs of residues that are drawn as one ribbon. A ligand is a run of its own. */
  segments() {
    return runs(this.residues, (a, b) => a.chain === b.chain && a.kind === b.kind && distance(a.at, b.at) < LONGEST_STEP[a.kind]);
  }

  /** The amino acids or nucleotides of each chain. */
  polymerChains() {
    return runs(this.polymer, (a, b) => a.chain === b.chain);
  }

  interfaceBetween(a, b) {
    return this.interfaces.find(({ sides }) => [0, 1].some(side => sides[side].includes(a.chain) && sides[1 - side].includes(b.chain)));
  }

  wrongInterfaces() {
    return this.judged.filter(pair => pair.accuracy < WRONG);
  }

  /** Of three protein chains or more, those that only wrong interfaces, or none, tie to the largest part of the complex. */
  looseChains() {
    if (this.details.betweenSides || this.protein.at(-1).chain < 2) {
      return [];
    }
    const groups = this.chains.map((_, chain) => ({ chains: [chain], size: 0 }));
    this.protein.forEach(residue => groups[residue.chain].size++);
    for (const pair of this.interfaces.filter(each => each.contacts > 0 && !(each.accuracy < WRONG))) {
      const [a, b] = pair.chains.map(chain => groups[chain]);
      if (a !== b) {
        a.chains.push(...b.chains);
        a.size += b.size;
        b.chains.forEach(chain => (groups[chain] = a));
      }
    }
    const largest = groups.reduce((a, b) => (b.size > a.size ? b : a));
    return this.chains.filter((_, chain) => chain <= this.protein.at(-1).chain && groups[chain] !== largest);
  }
}
