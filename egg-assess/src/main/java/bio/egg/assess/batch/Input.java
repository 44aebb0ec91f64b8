package bio.egg.assess.batch;

import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/**
 * A file to work on.
 *
 * @param name the path as the user gave it, or as it was found below a folder or in an archive
 * @param fault why it cannot be read, if that is known already
 */
public record Input(String name, Path path, @Nullable Failure fault) {
  /** Extensions of what predictors and people leave beside their structures. */
  private static final Set<String> NOT_STRUCTURES =
      Set.of(
"""
a2m a3m aln bibtex bz2 ccp4 ckpt csv cxc doc docx err fa faa fas fasta ffdata ffindex
gif h5 hhr htm html ipynb jpeg jpg js json jsonl lock log m8 map md mrc npy npz out
parquet partial pdf pickle pkl pml png pqt pse pt py safetensors sdf sh sto svg tar tgz
tif tiff toml tsv txt xls xlsx xml yaml yml zip
"""
              .split("\\s+"));

  private static final Set<String> NOTES =
      Set.of("readme", "license", "licence", "notice", "makefile", "thumbs.db", "desktop.ini");

  /**
   * What predictors leave that has no such extension: the templates of AlphaFold Server and of
   * ColabFold, which are experimental structures and not models, and TensorBoard's logs.
   */
  private static final Pattern BY_PRODUCT =
      Pattern.compile(
          "_template_hit_\\d+_chains_[^/]*$|_(env|all|nofilter|env-nofilter)/templates_\\d+/|events\\.out\\.tfevents\\.");

  private static final Pattern EXTENSION =
      Pattern.compile("(?i)(\\.(pdb|ent|cif|mmcif|bcif))?(\\.gz)?$");

  /** A file that is yet to be tried. */
  public Input(String name, Path path) {
    this(name, path, null);
  }

  /** A path's last part, less the extension of a structure format. */
  public static String stem(String path) {
    return EXTENSION.matcher(FilenameUtils.getName(path)).replaceFirst("");
  }

  /** A file's name, less the extensions of structure files. */
  public static String stem(Path file) {
    return String.valueOf(file.getFileName())
        .replaceFirst("(?i)(?<=[^.])(\\.(pdb|ent|cif|mmcif|bcif))?(\\.gz)?$", "");
  }

  /** A file under its own name. */
  public static Input of(Path path) {
    return new Input(path.toString(), path);
  }

  /**
   * Lists the files that paths stand for, in the order given.
   *
   * <p>A folder stands for the files anywhere below it, sorted by path, less hidden ones and those
   * that are plainly not structures. Any other path stands for itself. So does a folder that is
   * unreadable or has no such files, so that a {@link Batch} reports it as it does a missing file.
   */
  public static List<Input> find(List<String> paths) throws IOException {
    List<Input> inputs = new ArrayList<>();
    for (String name : paths) {
      Path path = Path.of(name);
      List<Path> found = !name.isEmpty() && Files.isDirectory(path) ? filesBelow(path) : List.of();
      if (found.isEmpty()) {
        inputs.add(new Input(name, path));
      }
      found.forEach(file -> inputs.add(of(file)));
    }
    return inputs;
  }

  static List<Path> filesBelow(Path folder) throws IOException {
    List<Path> files = new ArrayList<>();
    Files.walkFileTree(
        folder,
        EnumSet.of(FileVisitOption.FOLLOW_LINKS),
        Integer.MAX_VALUE,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path below, BasicFileAttributes attributes) {
            return !below.equals(folder) && isHidden(below)
                ? FileVisitResult.SKIP_SUBTREE
                : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (!attributes.isOther()
                && isListed(FilenameUtils.separatorsToUnix(folder.relativize(file).toString()))) {
              files.add(file);
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException failure) {
            if (!(failure instanceof FileSystemLoopException) && !isHidden(file)) {
              files.add(file);
            }
            return FileVisitResult.CONTINUE;
          }
        });
    Collections.sort(files);
    return files;
  }

  /** Whether a folder stands for the file at this path below it, written with slashes. */
  public static boolean isListed(String below) {
    return Stream.of(below.split("/", -1)).noneMatch(Input::isHidden)
        && !BY_PRODUCT.matcher(below).find()
        && mayBeStructure(below.substring(below.lastIndexOf('/') + 1));
  }

  private static boolean isHidden(Path path) {
    return isHidden(String.valueOf(path.getFileName()));
  }

  private static boolean isHidden(String name) {
    return name.startsWith(".") || name.equals("__MACOSX");
  }

  private static boolean mayBeStructure(String fileName) {
    String name = fileName.toLowerCase(Locale.ROOT);
    String unzipped =
        FilenameUtils.isExtension(name, "gz", "xz", "zst")
            ? FilenameUtils.removeExtension(name)
            : name;
    return unzipped.endsWith(".pdb.txt")
        || unzipped.endsWith(".cif.txt")
        || !(NOT_STRUCTURES.contains(FilenameUtils.getExtension(unzipped))
            || NOTES.contains(unzipped));
  }
}
