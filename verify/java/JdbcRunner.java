import java.sql.Array;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/** A server behind a JDBC driver. It starts with the driver's class, the URL, and properties' names and values. */
class JdbcRunner extends Runner {
  private final Properties properties = new Properties();
  private Driver driver;
  private String url;
  private volatile Connection connection;
  private volatile Statement running;

  @Override
  void start(List<String> arguments) throws Exception {
    driver = (Driver) Class.forName(arguments.get(0)).getConstructor().newInstance();
    url = arguments.get(1);
    for (int i = 2; i < arguments.size(); i += 2) {
      properties.setProperty(arguments.get(i), arguments.get(i + 1));
    }
    newSession();
  }

  @Override
  void newSession() throws SQLException {
    if (connection != null) {
      connection.close();
    }
    connection = driver.connect(url, properties);
    if (connection == null) {
      throw new SQLException(driver.getClass().getName() + " does not take this kind of URL");
    }
  }

  @Override
  void execute(String sql, Result result) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      running = statement;
      if (statement.execute(sql)) {
        fetch(statement.getResultSet(), result);
      }
    } finally {
      running = null;
    }
  }

  private static void fetch(ResultSet rows, Result result) throws SQLException {
    ResultSetMetaData columns = rows.getMetaData();
    for (int i = 1; i <= columns.getColumnCount(); i++) {
      String type = columns.getColumnTypeName(i);
      if (type.equalsIgnoreCase("decimal")) {
        type += "(" + columns.getPrecision(i) + "," + columns.getScale(i) + ")";
      }
      result.column(columns.getColumnLabel(i), type);
    }
    result.convertWith(JdbcRunner::plain);
    while (rows.next()) {
      List<Object> row = new ArrayList<>();
      for (int i = 1; i <= columns.getColumnCount(); i++) {
        Object value = rows.getObject(i);
        // A `java.sql.Time` prints no fraction.
        row.add(value instanceof java.sql.Time ? rows.getString(i) : value);
      }
      result.row(row);
    }
  }

  private static Object plain(Object value) {
    try {
      if (value instanceof Array) {
        return ((Array) value).getArray();
      } else if (!value.getClass().getName().endsWith("jdbc.Row")) {
        return value;
      }
      List<Object> fields = new ArrayList<>();
      for (Object field : (List<?>) value.getClass().getMethod("getFields").invoke(value)) {
        fields.add(field.getClass().getMethod("getValue").invoke(field));
      }
      return fields;
    } catch (SQLException | ReflectiveOperationException error) {
      throw new IllegalStateException(error);
    }
  }

  @Override
  void cancel() throws SQLException {
    Statement statement = running;
    if (statement != null) {
      statement.cancel();
    } else if (connection != null) {
      connection.close();
    }
  }

  public static void main(String[] arguments) throws Exception {
    new JdbcRunner().serve();
  }
}
