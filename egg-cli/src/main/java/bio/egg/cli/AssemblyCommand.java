package bio.egg.cli;

import bio.egg.structure.Assemblies;
import bio.egg.structure.Structure;
import bio.egg.structure.StructureFormat;
import bio.egg.structure.Structures;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code egg assembly}. */
@Command(
    name = "assembly",
    description = "Builds a biological assembly of an entry from the Protein Data Bank.",
    footer = {
      "%nExamples:",
      "  egg assembly entry.cif.gz | egg piscore -",
      "  egg assembly entry.pdb --id 2 --output reference.cif"
    })
final class AssemblyCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "FILE",
      description = "A PDB, mmCIF or BinaryCIF file that describes assemblies.")
  private Path file = Path.of("");

  @Option(
      names = "--id",
      paramLabel = "ID",
      description = "Which assembly (default: ${DEFAULT-VALUE}).")
  private String id = "1";

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "A .cif or .cif.gz file, instead of standard output.")
  private @Nullable Path output;

  @Override
  public Integer call() throws IOException {
    Structure assembly = Assemblies.read(file, id);
    OutputOptions target = new OutputOptions(output);
    String name = target.regularFile().isEmpty() ? "assembly.cif" : String.valueOf(output);
    UsageException.checking(() -> StructureFormat.ofFileName(name));
    target.writeStructure(List.of(file), out -> Structures.write(assembly, name, out));
    return 0;
  }
}
