package bio.egg.structure.compare;

import bio.egg.structure.NeighborSearch;
import bio.egg.structure.ResidueKind;
import bio.egg.structure.RigidMotion;
import bio.egg.structure.Structure;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Pairs the small molecules of a model and a reference, and fits them as DockQ 2 does. */
final class Ligands {
  /** The residues of one reference chain that lie near a ligand. */
  private record Pocket(int chain, List<Integer> residues) {}

  /** A molecule of the reference with its pockets, the largest first. */
  private record Site(Molecule ligand, List<Pocket> pockets) {}

  private record Candidate(int site, int molecule, double rmsd) {}

  private final Pairings pairings;
  private final List<Molecule> modelled;
  private final List<Site> sites = new ArrayList<>();

  /** The RMSD of each of the model's molecules, by site, reference chain and model chain. */
  private final Map<List<Integer>, double[]> known = new HashMap<>();

  Ligands(Pairings pairings, Structure model, Structure reference) {
    this.pairings = pairings;
    modelled = molecules(model);
    Complex complex = pairings.reference;
    int[] residueOf = new int[complex.atomCount()];
    for (int r = 0; r < complex.residueCount(); r++) {
      Arrays.fill(residueOf, complex.atomStart(r), complex.atomEnd(r), r);
    }
    NeighborSearch search = NeighborSearch.of(complex.xyz, DockQScore.NEAR);
    NeighborSearch.Hits hits = new NeighborSearch.Hits();
    for (Molecule ligand : molecules(reference)) {
      BitSet near = new BitSet();
      for (int i = 0; i < ligand.xyz.length; i += 3) {
        search.find(ligand.xyz[i], ligand.xyz[i + 1], ligand.xyz[i + 2], hits);
        for (int hit = 0; hit < hits.count(); hit++) {
          near.set(residueOf[hits.point(hit)]);
        }
      }
      List<Pocket> pockets = new ArrayList<>();
      near.stream()
          .boxed()
          .collect(Collectors.groupingBy(complex::chainOf, TreeMap::new, Collectors.toList()))
          .forEach((chain, residues) -> pockets.add(new Pocket(chain, residues)));
      pockets.sort(Comparator.comparingInt(pocket -> -pocket.residues.size()));
      if (!pockets.isEmpty()) {
        sites.add(new Site(ligand, pockets));
      }
    }
  }

  private static List<Molecule> molecules(Structure structure) {
    return structure.others().stream()
        .filter(other -> other.kind() == ResidueKind.LIGAND)
        .map(Molecule::new)
        .toList();
  }

  /** What the ligands add to the sum of DockQ under a mapping. */
  double sum(int[] mapping) {
    return modelled.isEmpty()
        ? 0
        : fits(mapping).stream()
            .mapToDouble(fit -> DockQ.scaled(fit.rmsd() / DockQ.LRMSD_SCALE) / 3)
            .sum();
  }

  List<LigandFit> fits(int[] mapping) {
    int[] partners = assign(mapping);
    List<LigandFit> fits = new ArrayList<>();
    for (int s = 0; s < sites.size(); s++) {
      Molecule ligand = sites.get(s).ligand;
      int partner = partners[s];
      for (Pocket pocket : sites.get(s).pockets) {
        fits.add(
            new LigandFit(
                ligand.residue.name(),
                ligand.residue.id(),
                partner < 0 ? null : modelled.get(partner).residue.id(),
                pairings.reference.chainName(pocket.chain),
                pocket.residues.size(),
                partner < 0 ? Double.NaN : rmsds(s, pocket, mapping)[partner]));
      }
    }
    return fits;
  }

  /**
   * Pairs the like molecules that lie closest in a site's largest pocket, then the next closest.
   */
  private int[] assign(int[] mapping) {
    List<Candidate> candidates = new ArrayList<>();
    for (int s = 0; s < sites.size(); s++) {
      double[] rmsds = rmsds(s, sites.get(s).pockets.get(0), mapping);
      for (int molecule = 0; molecule < rmsds.length; molecule++) {
        if (!Double.isNaN(rmsds[molecule])) {
          candidates.add(new Candidate(s, molecule, rmsds[molecule]));
        }
      }
    }
    candidates.sort(Comparator.comparingDouble(Candidate::rmsd));
    int[] partners = Pairings.unmapped(sites.size());
    BitSet taken = new BitSet();
    for (Candidate candidate : candidates) {
      if (partners[candidate.site] < 0 && !taken.get(candidate.molecule)) {
        partners[candidate.site] = candidate.molecule;
        taken.set(candidate.molecule);
      }
    }
    return partners;
  }

  private double[] rmsds(int site, Pocket pocket, int[] mapping) {
    int m = mapping[pocket.chain];
    return known.computeIfAbsent(
        List.of(site, pocket.chain, m),
        unused -> {
          PairedAtoms atoms = PairedAtoms.backbone(pairings);
          for (int residue : m < 0 ? List.<Integer>of() : pocket.residues) {
            atoms.add(pairings.modelResidue(m, pocket.chain, residue), residue);
          }
          RigidMotion motion = atoms.fit();
          Molecule ligand = sites.get(site).ligand;
          return modelled.stream()
              .mapToDouble(
                  molecule ->
                      atoms.count() < 3
                          ? Double.NaN
                          : ligand.rmsd(molecule, motion.apply(molecule.xyz)))
              .toArray();
        });
  }
}
