use sqlx_translate_verify::{engines::*, table::*, types::*, value::*};
fn main() {
    let args: Vec<String> = std::env::args().collect();
    let dialect = args[1].parse().unwrap();
    let t0 = std::time::Instant::now();
    let mut e = LocalEngine::new(&dialect, args[1].parse().unwrap(), std::time::Duration::from_secs(100));
    if let Err(x) = e.new_session(None) { println!("{x}"); return; }
    println!("{} started {:?}", e.name(), t0.elapsed());
    let spec = [("a","int","-1"),("s","string","a'\\\n😀"),("d","decimal(20,10)","0.0000000001"),("f","float","0.1"),("g","double","NaN"),("b","binary","AAE="),("t","timestamp","1969-12-31 23:59:59.123456"),("e","date","1900-01-01"),("o","boolean","true"),("c","char(3)","a")];
    let mut cols: Vec<_> = spec.iter().map(|(n,t,_)| Column{name:n.to_string(),ty:DataType::parse(t),nullable:true,partitions:false}).collect();
    let mut row: Vec<_> = spec.iter().map(|(_,t,v)| Value::parse(v,&DataType::parse(t)).unwrap()).collect();
    cols.push(Column{name:"m".into(),ty:DataType::parse("map<string,array<struct<x:int,y:timestamp>>>"),nullable:true,partitions:false});
    row.push(Value::Map(vec![(Value::Text("k".into()),Value::Array(vec![Value::Struct(vec![Value::integer(1),row[6].clone()]),Value::Null]))]));
    cols.push(Column{name:"p".into(),ty:DataType::Text,nullable:true,partitions:true}); row.push(Value::Text("x".into()));
    let mut nulls = vec![Value::Null; row.len()-1]; nulls.push(Value::Text("y".into()));
    let table = Table{name:TableName::new("db","t"),columns:cols,is_hive_format:false}.moved_to(dialect.engine);
    for written in [false,true,false,true] {
        let t0 = std::time::Instant::now();
        let r = e.new_session(None).and_then(|_| e.load(&table,&[row.clone(),nulls.clone()],written)).and_then(|_| e.execute("SELECT * FROM db.t ORDER BY p"));
        match r { Ok(r) => println!("{:?} {} {} {}", t0.elapsed(), r.rows.len(), Value::Struct(r.rows[0].clone()), r.columns[10].1), Err(x) => println!("ERR {x:.600}") }
    }
}
