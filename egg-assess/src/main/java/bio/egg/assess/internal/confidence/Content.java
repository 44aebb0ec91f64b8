package bio.egg.assess.internal.confidence;

import bio.egg.assess.internal.CheckedFiles;
import bio.egg.structure.internal.io.Compression;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Set;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/**
 * What one confidence file holds.
 *
 * @param fields all that is small, under the predictor's own keys
 */
record Content(JsonNode fields, @Nullable PaeMatrix pae) {
  /** The keys under which predictors put the PAE. */
  static final Set<String> PAE_KEYS = Set.of("pae", "predicted_aligned_error", "token_pair_pae");

  /** Large arrays that are of no use here. The atoms' pLDDT is in the model too. */
  static final Set<String> UNUSED_KEYS =
      Set.of(
          "contact_probs",
          "pde",
          "token_pair_pde",
          "atom_chain_ids",
          "atom_plddts",
          "atom_plddt",
          "atom_coordinate",
          "atom_to_token_idx",
          "atom_is_polymer",
          "distogram");

  static Content read(Path file) throws IOException {
    String name = String.valueOf(file.getFileName());
    try (InputStream in = Compression.unpacked(CheckedFiles.open(file))) {
      return switch (FilenameUtils.getExtension(name.replaceFirst("\\.(gz|zst)$", ""))) {
        case "npz" -> Numpy.readArchive(in);
        case "npy" -> Numpy.readPae(in);
        default -> new LargeJson(in).read();
      };
    }
  }
}
