import java.io.File;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructField;

/** Spark in local mode, with a Hive metastore in memory. */
final class SparkRunner extends Runner {
  private SparkSession first;
  private SparkSession session;

  @Override
  void start(List<String> arguments) {
    SparkSession.Builder builder = SparkSession.builder().master("local[1]").enableHiveSupport();
    LocalMetastore.settings().forEach((key, value) -> builder.config("spark.hadoop." + key, value));
    // Parquet files would otherwise refuse dates before 1582.
    for (String key : new String[] {"datetimeRebaseModeInWrite", "int96RebaseModeInWrite"}) {
      builder.config("spark.sql.parquet." + key, "CORRECTED");
    }
    first =
        builder
            .config("spark.sql.warehouse.dir", new File(FOLDER, "warehouse").getPath())
            .config("spark.driver.host", LOOPBACK)
            .config("spark.driver.bindAddress", LOOPBACK)
            .config("spark.ui.enabled", "false")
            .config("spark.sql.shuffle.partitions", "1")
            .config("spark.sql.datetime.java8API.enabled", "true")
            .getOrCreate();
    first.sparkContext().setLogLevel("ERROR");
    first.sql("SHOW DATABASES").collectAsList();
  }

  @Override
  void newSession() {
    first.catalog().clearCache();
    session = first.newSession();
  }

  @Override
  void execute(String sql, Result result) {
    Dataset<Row> rows = session.sql(sql);
    for (StructField field : rows.schema().fields()) {
      result.column(field.name(), field.dataType().catalogString());
    }
    result.convertWith(SparkRunner::plain);
    rows.collectAsList().forEach(result::row);
  }

  // Scala's own converters have other names in each version.
  private static Object plain(Object value) {
    if (value instanceof Row) {
      return plain(((Row) value).toSeq());
    } else if (!(value instanceof scala.collection.Iterable)) {
      return value;
    }
    scala.collection.Iterator<?> iterator = ((scala.collection.Iterable<?>) value).iterator();
    List<Object> items = new ArrayList<>();
    Map<Object, Object> entries = new LinkedHashMap<>();
    while (iterator.hasNext()) {
      Object item = iterator.next();
      if (value instanceof scala.collection.Map) {
        entries.put(((scala.Tuple2<?, ?>) item)._1(), ((scala.Tuple2<?, ?>) item)._2());
      } else {
        items.add(item);
      }
    }
    return value instanceof scala.collection.Map ? entries : items;
  }

  public static void main(String[] arguments) throws Exception {
    new SparkRunner().serve();
  }
}
