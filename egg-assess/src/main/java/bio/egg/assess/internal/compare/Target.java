package bio.egg.assess.internal.compare;

import java.nio.file.Path;

/** A complex that models are made of, and the file of its true structure. */
public record Target(String name, Path reference) {}
