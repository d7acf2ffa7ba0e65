//! On generated rows alone, every right port in `tests/ports` passes and every wrong one fails.

use std::collections::BTreeMap;
use std::fs;

use regex::Regex;

use crate::{Project, in_repository};

#[test]
#[ignore = "needs engines"]
fn right_ports_pass_and_wrong_ones_fail() {
    let [schema, ports] =
        ["schema", "ports"].map(|name| fs::read_to_string(in_repository(&format!("tests/ports/{name}.sql"))).unwrap());
    let form = Regex::new(r"(?s)^(\S+) (\S+): (.*?)\n(.*)-- right\n(.*)-- wrong\n(.*)").unwrap();
    let mut directions: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for port in ports.split("\n-- port ").skip(1) {
        let (_, [from, to, title, source, right, wrong]) = form.captures(port).unwrap().extract();
        directions.entry((from, to)).or_default().push((title, source, [("right", right), ("wrong", wrong)]));
    }
    assert!(directions.values().flatten().count() >= 20);
    let seed = std::env::var("PROPERTY_SEED").unwrap_or("0".into());
    for ((from, to), ports) in directions {
        let project = Project::new(&[("schema.sql", if from == "trino" { "" } else { &schema })]);
        for (title, source, ported) in &ports {
            for (kind, port) in ported {
                project.write(&format!("old/{title}, {kind}.sql"), source);
                project.write(&format!("new/{title}, {kind}.sql"), port);
            }
        }
        let outcome = project.verify(&format!(
            "--from {from} --to {to} --schema schema.sql old --against new --seed {seed} --shrink 0 --format json"
        ));
        for (title, ..) in ports {
            outcome.expect(&format!("{title}, right"), "same", "");
            outcome.expect(&format!("{title}, wrong"), "different", "");
        }
        assert_eq!(outcome.status, 1);
    }
}
