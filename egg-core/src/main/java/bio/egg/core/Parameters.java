package bio.egg.core;

import bio.egg.core.internal.tensor.Tensor;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;

/**
 * The list in which a network's layers declare their parameters while they are built. It holds no
 * numbers and knows no engine, so one network serves any {@link Weights}.
 */
public final class Parameters {
  /** Each parameter starts on a 64-byte boundary, which GPU libraries read fastest. */
  private static final int ALIGNMENT = 16;

  private final Map<String, Parameter> declared;

  /** The floats that the learned parameters take up, and then those of the others. */
  private final int[] sizes;

  private final String prefix;
  private final Predicate<String> frozen;

  /** Makes an empty list. */
  public Parameters() {
    this(new LinkedHashMap<>(), new int[2], "", name -> false);
  }

  /**
   * Makes an empty list in which training leaves alone each parameter whose full name is {@code
   * frozen}.
   */
  public static Parameters freezing(Predicate<String> frozen) {
    return new Parameters(new LinkedHashMap<>(), new int[2], "", frozen);
  }

  private Parameters(
      Map<String, Parameter> declared, int[] sizes, String prefix, Predicate<String> frozen) {
    this.declared = declared;
    this.sizes = sizes;
    this.prefix = prefix;
    this.frozen = frozen;
  }

  /** Returns the same list, for declaring names that begin with {@code name} and a dot. */
  public Parameters within(String name) {
    return new Parameters(declared, sizes, prefix + name + ".", frozen);
  }

  /** Declares a learned matrix that starts uniform within 1 / sqrt(inputs) of 0. */
  public Parameter uniform(String name, int rows, int columns, int inputs) {
    double bound = 1 / Math.sqrt(Math.max(1, inputs));
    return declare(name, rows, columns, true, random -> random.nextDouble(-bound, bound));
  }

  /** Declares a learned row that starts at {@code value}. */
  public Parameter filled(String name, int columns, double value) {
    return declare(name, 1, columns, true, random -> value);
  }

  /** Declares a row that its layer updates itself, such as a running mean. */
  public Parameter statistic(String name, int columns, double value) {
    return declare(name, 1, columns, false, random -> value);
  }

  private Parameter declare(
      String name,
      int rows,
      int columns,
      boolean learnable,
      ToDoubleFunction<SplittableRandom> start) {
    boolean learned = learnable && !frozen.test(prefix + name);
    Parameter parameter =
        new Parameter(prefix + name, rows, columns, learned, size(learned), start);
    if (declared.putIfAbsent(parameter.name(), parameter) != null) {
      throw new IllegalArgumentException("two parameters are named " + parameter.name());
    }
    sizes[learned ? 0 : 1] =
        Math.addExact(
            size(learned), (Tensor.size(rows, columns) + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT);
    return parameter;
  }

  /** Returns all parameters, in the order of declaration. */
  public List<Parameter> all() {
    return List.copyOf(declared.values());
  }

  /** Returns how many numbers are learned. */
  public int count() {
    return declared.values().stream().filter(Parameter::isLearned).mapToInt(Parameter::size).sum();
  }

  boolean contains(Parameter parameter) {
    return parameter.equals(declared.get(parameter.name()));
  }

  int size(boolean learned) {
    return sizes[learned ? 0 : 1];
  }
}
