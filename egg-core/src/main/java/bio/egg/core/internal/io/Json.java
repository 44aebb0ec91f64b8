package bio.egg.core.internal.io;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.AnnotatedParameter;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** JSON for plain values such as architectures and settings, which are records. */
public final class Json {
  private static final ObjectMapper MAPPER = builder().build();

  private Json() {}

  private static JsonMapper.Builder builder() {
    return JsonMapper.builder()
        .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
        .enable(JsonReadFeature.ALLOW_TRAILING_COMMA, JsonReadFeature.ALLOW_JAVA_COMMENTS)
        .enable(
            DeserializationFeature.FAIL_ON_TRAILING_TOKENS,
            DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
        .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
        .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
        .enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
        .disable(SerializationFeature.FAIL_ON_EMPTY_BEANS);
  }

  /** Returns a value as one line. */
  public static String write(Object value) {
    return tree(value).toString();
  }

  /** Returns a value as a tree. */
  public static JsonNode tree(Object value) {
    return MAPPER.valueToTree(value);
  }

  /**
   * Reads a stored value; {@code JsonNode.class} gives a tree. A field that is missing, as a newer
   * one is in an older file, reads as null, 0 or false.
   *
   * @throws IllegalArgumentException that names the line, the field and the cause
   */
  public static <T> T read(byte[] json, Class<T> type) {
    return read(MAPPER, json, type);
  }

  /** As {@link #read(byte[], Class)}. */
  public static <T> T read(String json, Class<T> type) {
    return read(json.getBytes(StandardCharsets.UTF_8), type);
  }

  private static <T> T read(ObjectMapper mapper, byte[] json, Class<T> type) {
    try {
      T value = mapper.readValue(json, type);
      if (value == null) {
        throw new IllegalArgumentException("the JSON holds no value");
      }
      return value;
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException(JsonMessages.of(e, mapper), e);
    } catch (IOException e) {
      throw new IllegalArgumentException("this is not text; save it as UTF-8", e);
    }
  }

  /**
   * Reads a value that a user has typed. Each component of a record must be given, unless it is
   * {@code Nullable} or has {@code JsonProperty(required = false)}.
   *
   * @throws IllegalArgumentException that names the line, the field and the cause
   */
  public static <T> T readComplete(byte[] json, Class<T> type) {
    SimpleModule numbers = new SimpleModule().addDeserializer(int.class, new WholeNumber());
    return read(
        builder().annotationIntrospector(new RequiredFields()).addModule(numbers).build(),
        json,
        type);
  }

  /** Takes 20.0 and 2e3 for integers, as other programs write them. */
  private static final class WholeNumber extends JsonDeserializer<Integer> {
    @Override
    public Integer deserialize(JsonParser parser, DeserializationContext context)
        throws IOException {
      double number = parser.getValueAsDouble(Double.NaN);
      return number == (int) number && !parser.currentToken().isBoolean()
          ? Integer.valueOf((int) number)
          : context.reportInputMismatch(int.class, "not a whole number");
    }

    /** For an optional field that is left out. */
    @Override
    public Integer getNullValue(DeserializationContext context) {
      return 0;
    }
  }

  private static final class RequiredFields extends JacksonAnnotationIntrospector {
    private static final long serialVersionUID = 1;

    @Override
    public @Nullable Boolean hasRequiredMarker(AnnotatedMember member) {
      Boolean marked = super.hasRequiredMarker(member);
      RecordComponent[] components = member.getDeclaringClass().getRecordComponents();
      if (marked == null
          && components != null
          && member instanceof AnnotatedParameter parameter
          && parameter.getOwner().getParameterCount() == components.length) {
        return !components[parameter.getIndex()]
            .getAnnotatedType()
            .isAnnotationPresent(Nullable.class);
      }
      return marked;
    }

    @Override
    public JsonSetter.Value findSetterInfo(Annotated field) {
      return field instanceof AnnotatedParameter parameter
              && Objects.equals(hasRequiredMarker(parameter), true)
          ? JsonSetter.Value.forValueNulls(Nulls.FAIL, Nulls.FAIL)
          : super.findSetterInfo(field);
    }
  }
}
