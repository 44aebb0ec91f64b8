package bio.egg.core.internal.io;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.InputCoercionException;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.exc.InvalidNullException;
import com.fasterxml.jackson.databind.exc.InvalidTypeIdException;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import java.util.Arrays;
import java.util.Collection;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Says what is wrong with JSON in the words of the file. Jackson's own messages name Java classes.
 */
final class JsonMessages {
  private JsonMessages() {}

  static String of(JsonProcessingException fault, ObjectMapper mapper) {
    JsonLocation place = fault.getLocation();
    String line = place == null || place.getLineNr() < 1 ? "" : "line " + place.getLineNr() + ": ";
    return line
        + (fault instanceof JsonMappingException misfit
            ? ofContent(misfit, mapper)
            : ofSyntax(fault));
  }

  /** Jackson tells these faults apart by their messages alone. */
  private static String ofSyntax(JsonProcessingException fault) {
    String message = fault.getOriginalMessage();
    if (message.startsWith("Duplicate field ")) {
      return message.substring("Duplicate field ".length()) + " is given twice; keep one";
    }
    if (message.startsWith("Unexpected end-of-input")) {
      return "the JSON ends too early; look for a missing bracket or quote";
    }
    return fault instanceof InputCoercionException
        ? "a number is too large"
        : "this is not valid JSON; look for a missing or stray comma, bracket or double quote";
  }

  private static String ofContent(JsonMappingException fault, ObjectMapper mapper) {
    String field = field(fault);
    String message = fault.getOriginalMessage();
    if (fault.getCause() instanceof JsonProcessingException syntax) {
      return ofSyntax(syntax);
    }
    if (fault.getCause() instanceof IllegalArgumentException refusal) {
      return (fault.getPath().isEmpty() ? "" : "in " + field + ", ") + refusal.getMessage();
    }
    if (fault instanceof UnrecognizedPropertyException unknown) {
      return "there is no field "
          + field
          + "; the fields there are "
          + choices(unknown.getKnownPropertyIds().stream());
    }
    if (fault instanceof InvalidTypeIdException unknown) {
      Class<?> type = unknown.getBaseType().getRawClass();
      JsonTypeInfo key = type.getAnnotation(JsonTypeInfo.class);
      JsonSubTypes kinds = type.getAnnotation(JsonSubTypes.class);
      if (key != null && kinds != null) {
        return field
            + " needs a field '"
            + key.property()
            + "' that is one of "
            + choices(Arrays.stream(kinds.value()).map(JsonSubTypes.Type::name));
      }
    }
    if (fault instanceof InvalidNullException || message.startsWith("Missing required")) {
      return field + " is missing";
    }
    if (message.startsWith("No content")) {
      return "the JSON holds no value";
    }
    if (message.startsWith("Trailing token")) {
      return "more text follows the end of the JSON; look for a stray bracket";
    }
    if (fault instanceof MismatchedInputException misfit && misfit.getTargetType() != null) {
      return field + " must be " + expected(misfit.getTargetType(), mapper);
    }
    return field + " is incomplete or cannot be used";
  }

  /** Returns a path such as {@code layers[2].width}. */
  private static String field(JsonMappingException fault) {
    String path =
        fault.getPath().stream()
            .map(
                step ->
                    step.getFieldName() == null
                        ? "[" + step.getIndex() + "]"
                        : "." + step.getFieldName())
            .collect(Collectors.joining());
    return path.isEmpty() ? "the JSON" : path.replaceFirst("^\\.", "");
  }

  private static String expected(Class<?> type, ObjectMapper mapper) {
    if (type.isEnum()) {
      return "one of "
          + choices(
              Arrays.stream(type.getEnumConstants())
                  .map(value -> mapper.valueToTree(value).asText()));
    }
    if (type.isArray() || Collection.class.isAssignableFrom(type)) {
      return "a list in square brackets";
    }
    return switch (type.getSimpleName()) {
      case "int", "Integer", "long", "Long" -> "a whole number";
      case "float", "Float", "double", "Double" -> "a number";
      case "boolean", "Boolean" -> "true or false";
      case "String" -> "text in double quotes";
      default -> "fields in curly brackets";
    };
  }

  private static String choices(Stream<?> names) {
    return names.map(Object::toString).sorted().collect(Collectors.joining(", "));
  }
}
