import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/**
 * Serves one engine to the parent process, over standard input and output.
 *
 * <p>A request is a count and that many strings, each after its length. A reply is a line of JSON after
 * a record separator, which tells it from whatever the JVM prints. The code is Java 8, for the older engines.
 */
abstract class Runner {
  /** The scratch folder that the parent made for this process. */
  static final File FOLDER = new File(System.getProperty("runner.folder"));

  static final String LOOPBACK = "127.0.0.1";

  abstract void start(List<String> arguments) throws Exception;

  /** Begins a session with default settings. Lasting tables stay. */
  abstract void newSession() throws Exception;

  abstract void execute(String sql, Result result) throws Exception;

  /** Ends what would outlive this process. */
  void cancel() throws Exception {}

  final void serve() throws IOException, InterruptedException {
    OutputStream replies = new FileOutputStream(FileDescriptor.out);
    System.setOut(System.err);
    BlockingQueue<List<String>> requests = new LinkedBlockingQueue<>();
    new Thread(() -> listen(requests), "requests").start();
    while (true) {
      replies.write(("\n\036" + answer(requests.take()) + "\n").getBytes(StandardCharsets.UTF_8));
    }
  }

  private String answer(List<String> request) {
    try {
      Result result = new Result();
      if (request.get(0).equals("start")) {
        start(request.subList(1, request.size()));
      } else if (request.get(0).equals("session")) {
        newSession();
      } else {
        execute(request.get(1), result);
      }
      return result.toJson();
    } catch (OutOfMemoryError error) {
      error.printStackTrace();
      Runtime.getRuntime().halt(3);
      throw error;
    } catch (Throwable error) {
      error.printStackTrace();
      return "{\"error\":" + Result.quote(describe(error)) + "}";
    }
  }

  /** The first cause's message, and the outermost one unless that only wraps it. */
  private static String describe(Throwable error) {
    String outer = null;
    String inner = error.toString();
    for (Throwable cause = error; cause != null; cause = cause.getCause()) {
      if (cause.getMessage() != null && !(cause instanceof java.lang.reflect.InvocationTargetException)) {
        inner = cause instanceof LinkageError ? cause.toString() : cause.getMessage().split("\n\tat ", 2)[0];
        outer = outer == null ? inner : outer;
      }
    }
    return outer == null || outer.contains(inner) ? inner : inner + "\n" + outer;
  }

  /** The end of input means that the parent is gone, however it ended. Nothing may stay behind then. */
  private void listen(BlockingQueue<List<String>> requests) {
    try (DataInputStream input = new DataInputStream(new BufferedInputStream(System.in))) {
      while (true) {
        List<String> request = new ArrayList<>();
        for (int count = input.readInt(); count > 0; count--) {
          byte[] bytes = new byte[input.readInt()];
          input.readFully(bytes);
          request.add(new String(bytes, StandardCharsets.UTF_8));
        }
        requests.add(request);
      }
    } catch (IOException closed) {
      try {
        cancel();
      } catch (Exception ignored) {
        // There is nobody left to tell.
      } finally {
        delete(FOLDER);
        Runtime.getRuntime().halt(0);
      }
    }
  }

  private static void delete(File file) {
    File[] inside = Files.isSymbolicLink(file.toPath()) ? null : file.listFiles();
    for (File child : inside == null ? new File[0] : inside) {
      delete(child);
    }
    file.delete();
  }
}
