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
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.slf4j.LoggerFactory;

/** Decides which files a folder stands for. */
final class Listing {
  /** Extensions of what predictors and people leave beside their structures. */
  private static final Set<String> NOT_STRUCTURES =
      Set.of(
"""
a2m a3m aln bibtex bz2 ccp4 cfg ckpt config csv cxc doc docx err fa faa fas fasta ffdata
ffindex gif h5 hhr htm html ini ipynb jpeg jpg js json jsonl lock log m8 map md mrc nf npy
npz out parquet partial pdf pickle pkl pml png pqt pse pt py pyc r rmd safetensors sbatch
sdf sh slurm smk sto svg tar tgz tif tiff toml tsv txt xls xlsx xml yaml yml zip
"""
              .split("\\s+"));

  private static final Set<String> NOTES =
      Set.of(
          "readme",
          "license",
          "licence",
          "notice",
          "makefile",
          "snakefile",
          "dockerfile",
          "thumbs.db",
          "desktop.ini");

  /**
   * What predictors leave that has no such extension: the templates of AlphaFold Server and of
   * ColabFold, which are experimental structures and not models; the table of PAE that
   * AlphaPulldown writes as mmCIF; and TensorBoard's logs.
   */
  private static final Pattern BY_PRODUCT =
      Pattern.compile(
          "_template_hit_\\d+_chains_[^/]*$|_(env|all|nofilter|env-nofilter)/templates_\\d+/|_local_pairwise_qa\\.cif$|events\\.out\\.tfevents\\.");

  /** How {@code egg score --annotate} ends the names of its copies. */
  private static final Pattern ANNOTATED_COPY = Pattern.compile("\\.egg\\d*\\.(cif|pdb)$");

  private Listing() {}

  /** The files anywhere below a folder that may be structures, sorted by path. */
  static List<Path> structures(Path folder) throws IOException {
    return filesBelow(folder, Listing::isListed);
  }

  static List<Path> structuresAndArchives(Path folder) throws IOException {
    return filesBelow(
        folder, below -> Archive.isNamed(below) ? !hasHiddenPart(below) : isListed(below));
  }

  private static List<Path> filesBelow(Path folder, Predicate<String> wanted) throws IOException {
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
                && wanted.test(
                    FilenameUtils.separatorsToUnix(folder.relativize(file).toString()))) {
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
    return withoutAnnotatedCopies(folder, files);
  }

  /** A folder that holds nothing but such copies was named for their sake. */
  private static List<Path> withoutAnnotatedCopies(Path folder, List<Path> files) {
    List<Path> others =
        files.stream().filter(file -> !ANNOTATED_COPY.matcher(file.toString()).find()).toList();
    if (others.isEmpty() || others.size() == files.size()) {
      return files;
    }
    LoggerFactory.getLogger(Listing.class)
        .info(
            "{}: the copies that --annotate wrote are left out ({})",
            folder,
            files.size() - others.size());
    return others;
  }

  static boolean isListed(String below) {
    return !hasHiddenPart(below)
        && !BY_PRODUCT.matcher(below).find()
        && mayBeStructure(below.substring(below.lastIndexOf('/') + 1));
  }

  private static boolean hasHiddenPart(String below) {
    return Stream.of(below.split("/", -1)).anyMatch(Listing::isHidden);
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
