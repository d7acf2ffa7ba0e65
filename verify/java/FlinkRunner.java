import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.api.TableResult;
import org.apache.flink.table.catalog.Catalog;
import org.apache.flink.table.catalog.Column;
import org.apache.flink.table.catalog.GenericInMemoryCatalog;
import org.apache.flink.types.Row;
import org.apache.flink.util.CloseableIterator;

/** Flink in batch mode, on a mini cluster for each job. */
final class FlinkRunner extends Runner {
  // These two belong to Flink's SQL client, and the table API does not run them.
  private static final Pattern SET = Pattern.compile("(?is)SET\\s*'([^']*)'\\s*=\\s*'(.*)'");
  private static final Pattern RESET = Pattern.compile("(?is)RESET\\s*(?:'([^']*)')?");

  private final Catalog catalog = new GenericInMemoryCatalog("local", "default_database");
  private TableEnvironment session;

  @Override
  void start(List<String> arguments) {
    newSession();
  }

  private static Configuration defaults() {
    Configuration settings = new Configuration();
    for (String key : new String[] {"rest.bind-address", "rest.address", "jobmanager.bind-host", "taskmanager.bind-host"}) {
      settings.setString(key, LOOPBACK);
    }
    settings.setString("execution.target", "local");
    settings.setString("execution.runtime-mode", "batch");
    settings.setString("restart-strategy.type", "none");
    settings.setString("parallelism.default", "1");
    settings.setString("execution.batch.adaptive.auto-parallelism.enabled", "false");
    // The defaults of a mini cluster are too small for a query of many joins.
    settings.setString("taskmanager.memory.managed.size", "1g");
    settings.setString("taskmanager.network.sort-shuffle.min-buffers", "32");
    settings.setString("taskmanager.memory.network.min", "128m");
    settings.setString("taskmanager.memory.network.max", "128m");
    return settings;
  }

  @Override
  @SuppressWarnings("deprecation") // Its successor makes a new catalog, where this one must outlast the session.
  void newSession() {
    session = TableEnvironment.create(defaults());
    session.registerCatalog("local", catalog);
    session.useCatalog("local");
  }

  @Override
  void execute(String sql, Result result) throws Exception {
    Configuration settings = session.getConfig().getConfiguration();
    Matcher set = SET.matcher(sql);
    Matcher reset = RESET.matcher(sql);
    if (set.matches()) {
      settings.setString(set.group(1), set.group(2).replace("''", "'"));
    } else if (reset.matches()) {
      new ArrayList<>(settings.keySet())
          .stream().filter(key -> reset.group(1) == null || key.equals(reset.group(1))).forEach(settings::removeKey);
      settings.addAll(defaults());
    } else {
      TableResult table = session.executeSql(sql);
      for (Column column : table.getResolvedSchema().getColumns()) {
        result.column(column.getName(), column.getDataType().getLogicalType().asSummaryString());
      }
      result.convertWith(FlinkRunner::plain);
      CloseableIterator<Row> rows = table.collect();
      try {
        rows.forEachRemaining(result::row);
      } catch (IllegalStateException tooManyRows) {
        // Closing cancels the job, and fails if that is an insert which has ended.
        rows.close();
        throw tooManyRows;
      }
    }
  }

  private static Object plain(Object value) {
    if (!(value instanceof Row)) {
      return value;
    }
    Object[] fields = new Object[((Row) value).getArity()];
    Arrays.setAll(fields, ((Row) value)::getField);
    return fields;
  }

  public static void main(String[] arguments) throws Exception {
    new FlinkRunner().serve();
  }
}
