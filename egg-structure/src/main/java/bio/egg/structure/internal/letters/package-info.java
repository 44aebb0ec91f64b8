/** What one-letter sequences alone can tell. Not part of the API. */
@NullMarked
package bio.egg.structure.internal.letters;

import org.jspecify.annotations.NullMarked;
