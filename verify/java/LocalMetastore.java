import java.io.File;
import java.util.LinkedHashMap;
import java.util.Map;

/** The settings of a Hive metastore in memory. They override those of any installation, which may name a real one. */
final class LocalMetastore {
  private LocalMetastore() {}

  static Map<String, String> settings() {
    Map<String, String> settings = new LinkedHashMap<>();
    String warehouse = new File(Runner.FOLDER, "warehouse").getPath();
    for (String key : new String[] {"hive.metastore.warehouse.dir", "metastore.warehouse.dir"}) {
      settings.put(key, warehouse);
    }
    for (String key : new String[] {"hive.metastore.uris", "metastore.thrift.uris"}) {
      settings.put(key, "");
    }
    settings.put("fs.defaultFS", "file:///");
    settings.put("hadoop.tmp.dir", new File(Runner.FOLDER, "hadoop").getPath());
    settings.put("javax.jdo.option.ConnectionURL", "jdbc:derby:memory:metastore;create=true");
    settings.put("datanucleus.schema.autoCreateAll", "true");
    settings.put("hive.metastore.schema.verification", "false");
    settings.put("hive.metastore.try.direct.sql", "false");
    settings.put("hive.exec.scratchdir", new File(Runner.FOLDER, "scratch").getPath());
    settings.put("hive.exec.dynamic.partition.mode", "nonstrict");
    return settings;
  }
}
