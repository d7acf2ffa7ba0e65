//! Checksums on a Trino server, a HiveServer2 and a Flink SQL gateway, all on loopback.

use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command};
use std::time::Duration;

use verify::Sandbox;
use verify::engines::{LocalEngine, Origin, Release};

use crate::{Outcome, Project, left_out};

const PASSWORD: &str = "hunter2";

struct Server {
    process: Child,
    port: u16,
    folder: Project,
}

impl Server {
    fn start(engine: &str, pins: &str, configure: impl Fn(&mut Command, &Project, u16)) -> Server {
        let (folder, port) =
            (Project::new(&[]), TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port());
        let mut java = Release::of(&engine.parse().unwrap()).java_with(pins).unwrap();
        let log = std::fs::File::create(folder.path("log")).unwrap();
        java.current_dir(&folder.0).arg(format!("-Djava.io.tmpdir={}", folder.path("scratch").display()));
        configure(java.stdout(log.try_clone().unwrap()).stderr(log), &folder, port);
        let mut server = Server { process: java.spawn().unwrap(), port, folder };
        for _ in 0..1200 {
            if TcpStream::connect(("127.0.0.1", port)).is_ok() {
                return server;
            } else if server.process.try_wait().unwrap().is_some() {
                break;
            }
            std::thread::sleep(Duration::from_millis(100));
        }
        panic!("{engine} does not listen:\n{}", std::fs::read_to_string(server.folder.path("log")).unwrap());
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

fn hive_server() -> Server {
    Server::start("hive:3", include_str!("../../../verify/locks/hive-server.lock"), |java, folder, port| {
        let settings = format!(
            "hive.server2.thrift.bind.host=127.0.0.1 hive.server2.thrift.port={port} hive.server2.webui.port=0
            hive.async.log.enabled=false hive.server2.enable.doAs=false hive.server2.logging.operation.enabled=false
            hive.server2.materializedviews.registry.impl=DUMMY hive.notification.event.poll.interval=0s
            hive.metastore.schema.verification=false datanucleus.schema.autoCreateAll=true
            javax.jdo.option.ConnectionURL=jdbc:derby:memory:metastore;create=true hive.materializedview.rewriting=false
            hive.metastore.warehouse.dir={0}/warehouse hive.exec.scratchdir={0}/hive hadoop.tmp.dir={0}/hadoop
            mapreduce.jobtracker.staging.root.dir={0}/staging hive.exec.submit.local.task.via.child=false
            hive.exec.counters.pull.interval=10 hive.query.results.cache.enabled=false",
            folder.path("scratch").display()
        );
        java.arg("org.apache.hive.service.server.HiveServer2");
        java.args(settings.split_whitespace().flat_map(|setting| ["--hiveconf", setting]));
    })
}

fn flink_gateway() -> Server {
    Server::start("flink", include_str!("../../../verify/locks/flink-gateway.lock"), |java, folder, port| {
        let hosts = "sql-gateway.endpoint.rest.address sql-gateway.endpoint.rest.bind-address rest.address rest.bind-address \
            jobmanager.bind-host taskmanager.bind-host";
        let hosts: String = hosts.split(' ').map(|key| format!("{key}: 127.0.0.1\n")).collect();
        let settings = format!(
            "{hosts}sql-gateway.endpoint.rest.port: {port}\nexecution.target: local\nexecution.attached: true\n"
        );
        folder.write("config.yaml", &settings);
        java.env("FLINK_CONF_DIR", folder.0.path()).arg("org.apache.flink.table.gateway.SqlGateway");
    })
}

/// A query in Trino's SQL with a column of each kind. Its last row is all NULLs.
const VALUES: &str = "WITH t AS (
    SELECT 1 AS id, 'größer' AS word, CAST(100 AS DECIMAL(20, 10)) AS exact, 1E-1 AS near, TRUE AS flag,
        DATE '2024-02-29' AS d, CAST(TIMESTAMP '2024-02-29 10:20:30.5' AS TIMESTAMP(6)) AS ts, ARRAY[1, 2] AS list
    UNION ALL SELECT -20, '', CAST(0.00000001 AS DECIMAL(20, 10)), -25E6, FALSE,
        DATE '1969-12-31', CAST(TIMESTAMP '2020-10-10 00:00:00' AS TIMESTAMP(6)), ARRAY[3]
    UNION ALL SELECT 3, NULL, NULL, NULL, NULL, NULL, NULL, ARRAY[4]
) SELECT id, word, exact, near, flag, d, ts, list, rand() AS luck FROM t";

const NO_ROWS: &str = "SELECT a FROM (SELECT 1 AS a) t WHERE a = 2";

#[test]
#[ignore = "needs engines"]
fn checksums_agree_across_servers() {
    let dialect = "trino".parse().unwrap();
    let mut trino =
        Sandbox { engine: LocalEngine::new(&dialect, Origin::Pinned(Release::of(&dialect)), Duration::from_mins(2)) };
    trino.execute("CREATE TABLE kept AS SELECT 1 AS id").unwrap();
    let node = trino.execute("SELECT http_uri FROM system.runtime.nodes").unwrap().rows[0][0].to_text();
    let trino_url = format!("{}/hive/default?user=me", node.replace("http:", "jdbc:trino:"));
    for to in ["hive", "flink"] {
        let server = if to == "hive" { hive_server() } else { flink_gateway() };
        let scheme = if to == "hive" { "hive2" } else { "flink" };
        let login = if to == "hive" { format!("/default;user=me;password={PASSWORD}") } else { String::new() };
        let translator = sqlx_translate::Translator::new(dialect.clone(), to.parse().unwrap()).unwrap();
        let project = Project::new(&[]);
        for (name, source, ported) in [
            ("same", VALUES.to_owned(), VALUES.to_owned()),
            ("text", VALUES.to_owned(), VALUES.replace("größer", "grösser")),
            ("float", VALUES.to_owned(), VALUES.replace("-25E6", "-26E6")),
            ("moved", VALUES.to_owned(), VALUES.replace("TRUE AS", "FALSE AS").replace("-25E6, FALSE", "-25E6, TRUE")),
            ("twice", "SELECT 1 AS a".into(), "SELECT 1 AS a UNION ALL SELECT 1".into()),
            ("empty", NO_ROWS.into(), NO_ROWS.into()),
            ("write", "INSERT INTO kept SELECT 2; SELECT 1 AS a".into(), "SELECT 1 AS a".into()),
        ] {
            project.write(&format!("old/{name}.sql"), &source);
            project.write(&format!("new/{name}.sql"), &translator.translate(&ported).sql.unwrap());
        }
        let urls = format!("--from-url {trino_url} --to-url jdbc:{scheme}://127.0.0.1:{}{login}", server.port);
        let outcome = project.verify(&format!("--from trino --to {to} {urls} old --against new --format json"));
        assert_eq!(left_out(&outcome.expect("same", "same", "3 rows")), ["list", "luck"]);
        let measure =
            |name| outcome.expect(name, "different", "the rows differ")["difference"]["rows"]["rows"][0][0].clone();
        assert_eq!(
            ["text", "float", "moved", "twice"].map(measure),
            ["checksum of word", "sum of abs near", "checksum of whole rows", "rows"]
        );
        outcome.expect("empty", "inconclusive", "no rows");
        outcome.expect("write", "inconclusive", "a cluster gets only queries");
        assert!(!outcome.output.contains(PASSWORD) && !outcome.errors.contains(PASSWORD));
    }
    assert_eq!(trino.execute("SELECT * FROM kept").unwrap().rows.len(), 1);
}

#[test]
#[ignore = "needs engines"]
fn a_server_that_is_not_there_is_named_without_its_password() {
    let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    let project = Project::new(&[("a.sql", "SELECT 1")]);
    for url in [
        format!("127.0.0.1:{port}/default;user=me;password={PASSWORD}"),
        format!("me:{PASSWORD}@127.0.0.1:{port}/default"),
    ] {
        let mut command = project.command(&format!(
            "--from hive --to spark --from-url jdbc:hive2://{url} --to-url jdbc:hive2://{url} a.sql"
        ));
        let Outcome { status, output, errors } =
            command.env("SQLX_TRANSLATE_FROM_PASSWORD", PASSWORD).output().unwrap().into();
        assert!(
            status == 2 && errors.contains(&format!("cannot start Hive at jdbc:hive2://127.0.0.1:{port}")),
            "{errors}"
        );
        assert!(!(output + &errors).contains(PASSWORD) && project.is_clean());
    }
}
