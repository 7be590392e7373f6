//! Turns a server's log into JSON, reads that back, and sums it up.
use regex::Regex;
use serde_json::{json, Value};
use std::collections::BTreeMap;

const LINE: &str = r#"(?m)^(?P<client>\d+(?:\.\d+){3}) "(?P<method>[A-Z]+) (?P<path>/[\w/.]*)" (?P<status>\d{3}) (?P<bytes>\d+)$"#;

fn invent_log(lines: usize) -> String {
    let mut state = 1u64;
    let mut below = |limit: u64| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 33) % limit
    };
    (0..lines)
        .map(|_| {
            let method = ["GET", "POST", "HEAD"][below(3) as usize];
            let status = [200, 200, 304, 404, 500][below(5) as usize];
            let (net, host, folder, page, bytes) = (below(4), below(256), below(9), below(500), below(90000));
            format!("10.0.{net}.{host} \"{method} /shelf{folder}/page{page}.html\" {status} {bytes}\n")
        })
        .collect()
}

fn to_json(log: &str) -> String {
    let line = Regex::new(LINE).unwrap();
    let requests = line.captures_iter(log).map(|found| {
        json!({
            "client": &found["client"],
            "request": [&found["method"], &found["path"]],
            "status": found["status"].parse::<u16>().unwrap(),
            "kilobytes": found["bytes"].parse::<f64>().unwrap() / 1024.0,
        })
    });
    serde_json::to_string_pretty(&requests.collect::<Value>()).unwrap()
}

fn kilobytes_by_status(text: &str) -> BTreeMap<u64, f64> {
    let mut totals = BTreeMap::new();
    for request in serde_json::from_str::<Vec<Value>>(text).unwrap() {
        *totals.entry(request["status"].as_u64().unwrap()).or_default() += request["kilobytes"].as_f64().unwrap();
    }
    totals
}

fn main() {
    println!("{:?}", kilobytes_by_status(&to_json(&invent_log(150_000))));
}

#[test]
fn sums_the_lines_that_are_requests() {
    let log = "10.0.0.1 \"GET /a\" 200 1024\nnoise\n10.0.0.2 \"GET /b\" 404 512\n10.0.0.3 \"POST /c\" 200 2048\n";
    assert_eq!(kilobytes_by_status(&to_json(log)), BTreeMap::from([(200, 3.0), (404, 0.5)]));
}

#[test]
fn finds_each_invented_line() {
    assert_eq!(serde_json::from_str::<Vec<Value>>(&to_json(&invent_log(300))).unwrap().len(), 300);
}
