import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;

/**
 * A Trino or Presto server of one node, in this process, with the catalogs `hive` and `memory`. It starts with
 * the driver's class, the engine's name, and the installation's folder.
 */
final class TrinoRunner extends JdbcRunner {
  @Override
  void start(List<String> arguments) throws Exception {
    String name = arguments.get(1);
    int port = startServer(name.equals("trino"), Paths.get(arguments.get(2)));
    String url = "jdbc:" + name + "://" + LOOPBACK + ":" + port + "/hive/default";
    super.start(Arrays.asList(arguments.get(0), url, "user", "verify"));
    // The node takes work some time after the server answers. The parent's time limit ends this loop.
    while (true) {
      try {
        execute("CREATE TABLE IF NOT EXISTS memory.default.ready AS SELECT 1 AS one", new Result());
        execute("CREATE SCHEMA IF NOT EXISTS hive.default", new Result());
        return;
      } catch (SQLException notYet) {
        if (!notYet.getMessage().matches("(?is).*(nodes|initializing).*")) {
          throw notYet;
        }
        Thread.sleep(200);
      }
    }
  }

  /** Gives the port. */
  private static int startServer(boolean isTrino, Path home) throws IOException, ReflectiveOperationException {
    int port;
    try (ServerSocket probe = new ServerSocket(0, 1, InetAddress.getByName(LOOPBACK))) {
      port = probe.getLocalPort();
    }
    Path plugins = Files.createDirectories(FOLDER.toPath().resolve("plugin"));
    for (String plugin : isTrino ? new String[] {"hive", "memory"} : new String[] {"hive-hadoop2", "memory"}) {
      Files.createSymbolicLink(plugins.resolve(plugin), home.resolve("plugin").resolve(plugin));
    }
    write("catalog/memory", "connector.name=memory", "memory.max-data-per-node=1GB");
    write(
        "catalog/hive",
        "connector.name=" + (isTrino ? "hive" : "hive-hadoop2"),
        "hive.metastore=file",
        "hive.metastore.catalog.dir=" + FOLDER.toPath().resolve("metastore").toUri(),
        "hive.max-partitions-per-writers=1000",
        isTrino ? "hive.security=allow-all" : "hive.allow-drop-table=true");
    write(
        "config",
        "coordinator=true",
        "node.id=verify",
        "node.environment=verify",
        "node.bind-ip=" + LOOPBACK,
        "node.internal-address=" + LOOPBACK,
        "http-server.http.port=" + port,
        "http-server.log.enabled=false",
        "discovery.uri=http://" + LOOPBACK + ":" + port,
        "query.max-length=100000000",
        "query.max-stage-count=400",
        "query.max-history=5",
        "query.min-expire-age=5s",
        "task.concurrency=1",
        isTrino ? "catalog.management=dynamic" : "discovery-server.enabled=true");
    System.setProperty("config", "etc/config.properties");
    String server = isTrino ? "io.trino.server.TrinoServer" : "com.facebook.presto.server.PrestoServer";
    Class.forName(server).getMethod("main", String[].class).invoke(null, (Object) new String[0]);
    return port;
  }

  private static void write(String name, String... lines) throws IOException {
    Path file = FOLDER.toPath().resolve("etc/" + name + ".properties");
    Files.createDirectories(file.getParent());
    Files.write(file, Arrays.asList(lines));
  }

  @Override
  void cancel() {
    // The server ends with this process.
  }

  public static void main(String[] arguments) throws Exception {
    new TrinoRunner().serve();
  }
}
