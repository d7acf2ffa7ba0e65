//! Whatever goes wrong gives a message that names the cause, and leaves no process.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::{Outcome, Project};

const ON_FLINK: &str = "--from flink --to flink:1.20";

fn one_query() -> Project {
    Project::new(&[("a.sql", "SELECT 1 AS a")])
}

#[test]
fn without_java() {
    let project = one_query();
    let mut command = project.command(&format!("{ON_FLINK} a.sql"));
    let outcome: Outcome =
        command.env("PATH", project.path("scratch")).env_remove("JAVA_HOME").output().unwrap().into();
    assert!(outcome.status == 2 && outcome.errors.starts_with("error: there is no JDK"), "{}", outcome.errors);
}

/// Runs with an empty cache, and this mirror for everything.
fn from_mirror(port: u16) -> Outcome {
    let project = one_query();
    let mut command = project.command(&format!("{ON_FLINK} a.sql"));
    let mirrors = ["MAVEN", "CONDA"]
        .map(|kind| (format!("SQLX_TRANSLATE_{kind}_MIRROR"), format!("http://me:hunter2@127.0.0.1:{port}")));
    let outcome: Outcome =
        command.envs(mirrors).env("SQLX_TRANSLATE_CACHE", project.path("cache")).output().unwrap().into();
    let kept = walkdir::WalkDir::new(project.path("cache")).into_iter().flatten();
    assert!(kept.filter(|entry| entry.file_type().is_file()).all(|file| file.file_name() == ".lock"));
    assert!(outcome.status == 2 && project.is_clean() && !outcome.errors.contains("hunter2"), "{}", outcome.errors);
    outcome
}

#[test]
#[ignore = "needs a JDK"]
fn without_a_network() {
    let closed = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    let errors = from_mirror(closed).errors;
    assert!(
        errors.contains("error: cannot fetch") && errors.contains("refused") && errors.contains("_MIRROR"),
        "{errors}"
    );
}

#[test]
#[ignore = "needs a JDK"]
fn a_file_with_another_checksum_is_not_kept() {
    let mirror = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = mirror.local_addr().unwrap().port();
    std::thread::spawn(move || {
        for mut client in mirror.incoming().flatten() {
            BufReader::new(&client).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).for_each(drop);
            let _ = client.write_all(b"HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: 5\r\n\r\nother");
        }
    });
    assert!(from_mirror(port).errors.contains("its checksum is not the pinned one"));
}

#[test]
#[ignore = "needs a JDK"]
fn a_folder_that_is_no_installation() {
    let outcome = one_query().verify("--from trino --to trino --from-engine scratch --to-engine scratch a.sql");
    assert!(outcome.status == 2 && outcome.errors.contains("is no installation of Trino"), "{}", outcome.errors);
}

/// The command once it has verified the first of its scripts, so that its engines run.
fn under_way(project: &Project, options: &str) -> Child {
    (1..5).for_each(|number| project.write(&format!("b{number}.sql"), "SELECT 1 AS a"));
    let mut command = project.command(&format!("{ON_FLINK} . {options}"));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0; "./a.sql: same".len()]).unwrap();
    assert_eq!(project.engines().len(), 2);
    child
}

fn signal(name: &str, process: &str) {
    assert!(Command::new("kill").args([name, process]).status().unwrap().success());
}

#[test]
#[ignore = "needs engines"]
fn an_engine_that_dies_or_hangs_is_reported_and_replaced() {
    for (name, message) in [("-KILL", "died (signal: 9"), ("-STOP", "gave no answer in 45 s")] {
        let project = one_query();
        let child = under_way(&project, "--timeout 45");
        signal(name, &project.engines()[0]);
        let outcome: Outcome = child.wait_with_output().unwrap().into();
        assert!(
            outcome.errors.contains(message) && outcome.output.ends_with("4 same, 1 error\n"),
            "{}",
            outcome.output
        );
        assert!(outcome.status == 2 && project.is_clean());
    }
}

#[test]
#[ignore = "needs engines"]
fn engines_end_with_the_command() {
    let project = one_query();
    let mut child = under_way(&project, "");
    // Even one that hangs.
    signal("-STOP", &project.engines()[0]);
    signal("-INT", &child.id().to_string());
    assert!(child.wait().unwrap().code() == Some(130) && project.is_clean());

    let mut child = under_way(&project, "");
    child.kill().unwrap();
    child.wait().unwrap();
    let deadline = Instant::now() + Duration::from_mins(1);
    while !project.engines().is_empty() {
        assert!(Instant::now() < deadline, "the engines outlive a command that is killed");
        std::thread::sleep(Duration::from_millis(100));
    }
}
