import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Schema;
import org.apache.hadoop.hive.ql.processors.CommandProcessor;
import org.apache.hadoop.hive.ql.processors.CommandProcessorFactory;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hadoop.hive.serde2.FetchFormatter;
import org.apache.hadoop.hive.serde2.SerDeUtils;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hive.common.util.HiveVersionInfo;

/** Hive on local MapReduce. Reflection bridges what differs between versions 2, 3 and 4. */
final class HiveRunner extends Runner {
  private static final Pattern CAUSE = Pattern.compile("(?m)^Caused by: (.*)");

  /** What has been logged during the current statement. */
  private final ByteArrayOutputStream logged = new ByteArrayOutputStream();

  private HiveConf defaults;
  private SessionState session;

  /** The settings of a Hive that runs in one process, and touches nothing outside the scratch folder. */
  private static HiveConf localSettings() {
    Map<String, String> settings = LocalMetastore.settings();
    settings.put("hive.metastore.warehouse.external.dir", new File(FOLDER, "external").getPath());
    settings.put("hive.execution.engine", "mr");
    settings.put("mapreduce.framework.name", "local");
    settings.put("mapreduce.jobtracker.staging.root.dir", new File(FOLDER, "staging").getPath());
    settings.put("mapreduce.task.io.sort.mb", "8");
    settings.put("hive.exec.counters.pull.interval", "10");
    // A map join would start another process.
    settings.put("hive.auto.convert.join", "false");
    settings.put("hive.exec.submit.local.task.via.child", "false");
    // Tables change between queries, behind Hive's back.
    settings.put("hive.query.results.cache.enabled", "false");
    settings.put("hive.compute.query.using.stats", "false");
    settings.put("hive.stats.autogather", "false");
    settings.put("hive.stats.column.autogather", "false");
    // These need the tables of transactions, or Tez.
    settings.put("hive.materializedview.rewriting", "false");
    settings.put("hive.materializedview.rewriting.sql", "false");
    settings.put("hive.notification.event.poll.interval", "0s");
    settings.put("hive.query.reexecution.enabled", String.valueOf(HiveVersionInfo.getVersion().startsWith("4")));
    settings.put("hive.query.reexecution.strategies", "recompile_without_cbo");
    // The vectorized reader of text files garbles nested values and some NULLs. Plans stay vectorized without it.
    settings.put("hive.vectorized.use.vector.serde.deserialize", "false");
    // These only reject queries, and clusters set them as they like.
    settings.put("hive.strict.checks.cartesian.product", "false");
    settings.put("hive.strict.checks.type.safety", "false");
    settings.put("hive.resultset.use.unique.column.names", "false");
    // The metastore reads its own copy of the settings.
    settings.forEach(System::setProperty);
    HiveConf.setHiveSiteLocation(null);
    HiveConf conf = new HiveConf();
    settings.forEach(conf::set);
    return conf;
  }

  @Override
  void start(List<String> arguments) throws Exception {
    keepLog();
    defaults = localSettings();
    defaults.set(SerDeUtils.LIST_SINK_OUTPUT_FORMATTER, PlainRows.class.getName());
    newSession();
    execute("SHOW DATABASES", new Result());
  }

  /** Hive says only that a job has failed. Why it did is in the log. */
  private void keepLog() throws IOException {
    PrintStream original = System.err;
    PrintStream both =
        new PrintStream(logged, true) {
          @Override
          public void write(byte[] bytes, int start, int length) {
            super.write(bytes, start, length);
            original.write(bytes, start, length);
          }
        };
    System.setOut(both);
    System.setErr(both);
    // The second Log4j writes errors there by default, and the first nothing.
    Path settings = FOLDER.toPath().resolve("log4j.properties");
    Files.write(
        settings,
        Arrays.asList(
            "log4j.rootLogger=WARN, out",
            "log4j.appender.out=org.apache.log4j.ConsoleAppender",
            "log4j.appender.out.layout=org.apache.log4j.SimpleLayout"));
    System.setProperty("log4j.configuration", settings.toUri().toString());
  }

  @Override
  void newSession() throws Exception {
    if (session != null) {
      session.close();
    }
    session = SessionState.start(new HiveConf(defaults));
    for (String name : new String[] {"out", "err"}) {
      Field stream = SessionState.class.getField(name);
      stream.set(session, stream.getType().getConstructor(OutputStream.class).newInstance(System.err));
    }
  }

  @Override
  void execute(String sql, Result result) throws Exception {
    logged.reset();
    try {
      run(sql, result);
    } catch (Exception error) {
      String cause = null;
      for (Matcher found = CAUSE.matcher(logged.toString("UTF-8")); found.find(); ) {
        cause = found.group(1);
      }
      throw cause != null && String.valueOf(error.getMessage()).contains("MapRedTask") ? new IllegalStateException(cause) : error;
    }
  }

  private void run(String sql, Result result) throws Exception {
    String[] words = sql.split("\\s+", 2);
    CommandProcessor processor = CommandProcessorFactory.get(words, session.getConf());
    boolean isDriver = processor.getClass().getSimpleName().endsWith("Driver");
    try {
      Object response = processor.run(isDriver ? sql : sql.substring(words[0].length()).trim());
      // Hive 4 throws instead.
      if (!HiveVersionInfo.getVersion().startsWith("4") && !call(response, "getResponseCode").equals(0)) {
        throw new IllegalStateException((String) call(response, "getErrorMessage"), (Throwable) call(response, "getException"));
      }
      if (isDriver) {
        fetch(processor, result);
      }
    } finally {
      if (isDriver) {
        call(processor, "close");
      }
    }
  }

  private static void fetch(Object driver, Result result) throws Exception {
    Schema schema = (Schema) call(driver, "getSchema");
    if (schema == null || !schema.isSetFieldSchemas()) {
      return;
    }
    for (FieldSchema column : schema.getFieldSchemas()) {
      result.column(column.getName(), column.getType());
    }
    List<Object> rows = new ArrayList<>();
    while ((Boolean) driver.getClass().getMethod("getResults", List.class).invoke(driver, rows)) {
      rows.forEach(result::row);
      rows.clear();
    }
  }

  private static Object call(Object target, String method) throws ReflectiveOperationException {
    return target.getClass().getMethod(method).invoke(target);
  }

  /** Hands rows over as Java values, where Hive's own formatters would give text that loses some. */
  public static final class PlainRows implements FetchFormatter<Object> {
    @Override
    public void initialize(Configuration conf, Properties properties) {}

    @Override
    public Object convert(Object row, ObjectInspector inspector) {
      return ObjectInspectorUtils.copyToStandardJavaObject(row, inspector);
    }

    @Override
    public void close() {}
  }

  public static void main(String[] arguments) throws Exception {
    new HiveRunner().serve();
  }
}
