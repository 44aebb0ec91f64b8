package bio.egg.cli;

import bio.egg.assess.batch.Failure;
import bio.egg.assess.internal.Version;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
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
    versionProvider = Main.VersionLine.class,
    footer = "%nRun 'egg COMMAND --help' for a command's options and examples.")
public final class Main {
  /** The subcommands, in the order of the help. One to a line. */
  private static final Class<?>[] COMMANDS = {
    // Each is a Callable<Integer> with a @Command annotation.
    RankCommand.class,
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
    CalibrateCommand.class,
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
        .setExecutionStrategy(
            parsed -> new CommandLine.RunLast().execute(withoutFoldersForFiles(parsed)))
        .setParameterExceptionHandler((wrong, given) -> wrongUsage(wrong))
        .setExecutionExceptionHandler(
            (thrown, command, parsed) ->
                thrown instanceof UsageException usage
                    ? wrongUsage(new ParameterException(command, usage.getMessage()))
                    : failed(thrown));
    try {
      int status = egg.execute(args);
      if (status == ExitCode.OK) {
        StandardOutput.check();
      }
      return status;
    } catch (IOException | OutOfMemoryError e) {
      return failed(e);
    } finally {
      egg.getSubcommands().values().forEach(Main::closeMixins);
    }
  }

  /**
   * Refuses a folder where the help says FILE, while the option's name is still known. Each command
   * checks its own output, which for some formats is a folder.
   */
  private static ParseResult withoutFoldersForFiles(ParseResult parsed) {
    for (CommandLine command : parsed.asCommandLineList()) {
      for (ArgSpec argument : command.getParseResult().matchedArgs()) {
        for (String value : argument.originalStringValues()) {
          String name = argument instanceof OptionSpec option ? option.longestName() : "FILE";
          if (argument.paramLabel().equals("FILE")
              && !name.equals("--output")
              && new File(value).isDirectory()) {
            throw new ParameterException(command, name + " " + value + " is a folder; name a file");
          }
        }
      }
    }
    return parsed;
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
    if (!(thrown instanceof StandardOutput.ClosedException)) {
      System.err.println("egg: " + Failure.of(thrown).message());
    }
    LoggerFactory.getLogger(Main.class).debug("Caused by", thrown);
    return ExitCode.SOFTWARE;
  }

  static final class VersionLine implements IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"egg " + Version.current()};
    }
  }
}
