import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Base64;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;

/**
 * A statement's columns and rows, as JSON. Arrays and structs are lists, a map is an object with a list of
 * entries, and every other value is text, which the parent reads by its column's type. Instants are in UTC.
 */
final class Result {
  private static final int MAX_ROWS = Integer.getInteger("runner.rows");

  private final StringJoiner columns = new StringJoiner(",", "[", "]");
  private final StringJoiner rows = new StringJoiner(",", "[", "]");
  private UnaryOperator<Object> plain = value -> value;
  private int count;

  void column(String name, String type) {
    columns.add("[" + quote(name) + "," + quote(type) + "]");
  }

  /** Gives the way from the engine's own classes to Java's. */
  void convertWith(UnaryOperator<Object> plain) {
    this.plain = plain;
  }

  void row(Object values) {
    if (++count > MAX_ROWS) {
      throw new IllegalStateException("the result has more than " + MAX_ROWS + " rows");
    }
    rows.add(json(values));
  }

  String toJson() {
    return "{\"columns\":" + columns + ",\"rows\":" + rows + "}";
  }

  private String json(Object own) {
    Object value = own == null ? null : plain.apply(own);
    StringJoiner items = new StringJoiner(",", "[", "]");
    if (value == null) {
      return "null";
    } else if (value instanceof Map) {
      ((Map<?, ?>) value).forEach((key, item) -> items.add("[" + json(key) + "," + json(item) + "]"));
      return "{\"entries\":" + items + "}";
    } else if (value instanceof Iterable) {
      ((Iterable<?>) value).forEach(item -> items.add(json(item)));
    } else if (value.getClass().isArray() && !(value instanceof byte[])) {
      for (int i = 0; i < Array.getLength(value); i++) {
        items.add(json(Array.get(value, i)));
      }
    } else {
      return quote(text(value));
    }
    return items.toString();
  }

  private static String text(Object value) {
    if (value instanceof BigDecimal) {
      return ((BigDecimal) value).toPlainString();
    } else if (value instanceof byte[]) {
      return Base64.getEncoder().encodeToString((byte[]) value);
    } else if (value instanceof Instant) {
      return LocalDateTime.ofInstant((Instant) value, ZoneOffset.UTC).toString();
    }
    return value.toString();
  }

  /** Half of a surrogate pair becomes `?` when the reply is encoded, as it does in any file. */
  static String quote(String text) {
    StringBuilder quoted = new StringBuilder(text.length() + 2).append('"');
    for (char letter : text.toCharArray()) {
      if (letter < ' ' || letter == '"' || letter == '\\') {
        quoted.append(String.format("\\u%04x", (int) letter));
      } else {
        quoted.append(letter);
      }
    }
    return quoted.append('"').toString();
  }
}
