package bio.egg.cli;

import java.util.concurrent.Callable;
import picocli.AutoComplete;
import picocli.CommandLine.Command;

/** {@code egg completion}. */
@Command(
    name = "completion",
    description = "Prints a script that completes commands and options in bash and zsh.",
    footer = {"%nExample:", "  egg completion > ~/.egg-completion && source ~/.egg-completion"})
final class CompletionCommand implements Callable<Integer> {
  @Override
  public Integer call() {
    System.out.print(AutoComplete.bash("egg", Main.withAllCommands()));
    return 0;
  }
}
