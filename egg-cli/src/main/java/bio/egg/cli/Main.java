package bio.egg.cli;

import bio.egg.assess.batch.Failure;
import java.io.Closeable;
import java.util.List;
import java.util.Objects;
import org.apache.commons.io.IOUtils;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/**
 * The {@code egg} command. It exits with 0 when all is done, 1 when an input failed, and 2 on wrong
 * usage.
 */
@Command(
    name = "egg",
    description = "Estimates the accuracy of models of protein complexes.",
    synopsisSubcommandLabel = "COMMAND",
    scope = ScopeType.INHERIT,
    mixinStandardHelpOptions = true,
    sortOptions = false,
    abbreviateSynopsis = true,
    versionProvider = Main.Version.class,
    footer = "%nRun 'egg COMMAND --help' for a command's options and examples.")
public final class Main {
  /** The subcommands, in the order of the help. One to a line. */
  private static final Class<?>[] COMMANDS = {
    // Each is a Callable<Integer> with a @Command annotation.
    ScoreCommand.class,
    ReportCommand.class,
    PiScoreCommand.class,
    CompareCommand.class,
    EvaluateCommand.class,
    PlotCommand.class,
    AssemblyCommand.class,
    FeaturesCommand.class,
    DecoysCommand.class,
    TrainCommand.class,
    TuneCommand.class,
    EnsembleCommand.class,
    StudyCommand.class,
    FitCommand.class,
    InfoCommand.class,
    CompletionCommand.class,
  };

  private Main() {}

  /** Runs a command and exits. */
  public static void main(String[] args) {
    System.exit(run(args));
  }

  /** Runs a command and returns its exit status. */
  static int run(String... args) {
    CommandLine egg = new CommandLine(new Main());
    commandsFor(args).forEach(egg::addSubcommand);
    if (args.length == 0) {
      egg.usage(System.err);
      return ExitCode.USAGE;
    }
    egg.setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .setUsageHelpWidth(100)
        .setParameterExceptionHandler((wrong, given) -> wrongUsage(wrong))
        .setExecutionExceptionHandler(
            (thrown, command, parsed) ->
                thrown instanceof UsageException usage
                    ? wrongUsage(new ParameterException(command, usage.getMessage()))
                    : failed(thrown));
    try {
      return egg.execute(args);
    } catch (OutOfMemoryError e) {
      return failed(e);
    } finally {
      egg.getSubcommands().values().forEach(Main::closeMixins);
    }
  }

  private static void closeMixins(CommandLine command) {
    for (Object mixin : command.getMixins().values()) {
      if (mixin instanceof Closeable open) {
        IOUtils.closeQuietly(open);
      }
    }
  }

  /** The command with every subcommand. */
  static CommandLine withAllCommands() {
    CommandLine egg = new CommandLine(new Main());
    List.of(COMMANDS).forEach(egg::addSubcommand);
    return egg;
  }

  /** Only the subcommand that is named, if one is: building the others' models takes time. */
  private static List<Class<?>> commandsFor(String[] args) {
    for (Class<?> command : COMMANDS) {
      if (args.length > 0 && command.getAnnotation(Command.class).name().equals(args[0])) {
        return List.of(command);
      }
    }
    return List.of(COMMANDS);
  }

  private static int wrongUsage(ParameterException wrong) {
    String command = wrong.getCommandLine().getCommandSpec().qualifiedName();
    List<String> similar =
        wrong instanceof UnmatchedArgumentException unmatched
            ? unmatched.getSuggestions()
            : List.of();
    String advice =
        similar.isEmpty() ? "see '" + command + " --help'" : "did you mean " + similar.get(0) + "?";
    System.err.println(command + ": " + wrong.getMessage() + " (" + advice + ")");
    return ExitCode.USAGE;
  }

  /** Prints the cause in one line, and returns the exit status for it. */
  static int failed(Throwable thrown) {
    if (!(thrown instanceof OutputOptions.ClosedException)) {
      System.err.println("egg: " + Failure.of(thrown).message());
    }
    LoggerFactory.getLogger(Main.class).debug("Caused by", thrown);
    return ExitCode.SOFTWARE;
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = Main.class.getPackage().getImplementationVersion();
      return new String[] {"egg " + Objects.requireNonNullElse(version, "(not packaged)")};
    }
  }
}
