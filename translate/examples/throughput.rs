//! Times translation on one thread, with the schema loaded. `benchmarks/speed.py` drives it.
//!
//! It reads one line of JSON, `{"from": "...", "to": "...", "schema": "...", "queries": ["..."]}`, and answers with
//! each query's translation or null. Each further line gives the positions of queries to translate once, and
//! gets the seconds that took.

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use serde::Deserialize;
use sqlx_translate::Translator;

#[derive(Deserialize)]
struct Workload {
    from: String,
    to: String,
    schema: String,
    queries: Vec<String>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut lines = std::io::stdin().lines();
    let Some(first) = lines.next() else { return Ok(()) };
    let Workload { from, to, schema, queries } = serde_json::from_str(&first?)?;
    let mut translator = Translator::new(from.parse()?, to.parse()?)?;
    translator.add_schema(&schema)?;
    let translations: Vec<_> = queries.iter().map(|query| translator.translate(query).sql).collect();
    println!("{}", serde_json::to_string(&translations)?);
    for line in lines {
        let positions: Vec<usize> = serde_json::from_str(&line?)?;
        let start = Instant::now();
        for position in positions {
            black_box(translator.translate(black_box(&queries[position])));
        }
        println!("{}", start.elapsed().as_secs_f64());
    }
    Ok(())
}
