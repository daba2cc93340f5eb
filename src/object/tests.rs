use fastrand::Rng;
use serde_json::{Value as Json, json};

use super::cursor::Cursor;
use super::{Projection, Value};

/// Full of what could be taken for the end of something, at every place in a block.
fn text(rng: &mut Rng) -> String {
    let parts = [
        "\"",
        "\\",
        "\\\\",
        "}",
        "]",
        "{",
        "[",
        ",",
        "\n",
        "é",
        "\u{1}",
        "a",
        "0123456789abcdef",
    ];
    (0..rng.usize(..12)).map(|_| parts[rng.usize(..parts.len())]).collect()
}

fn any(rng: &mut Rng, depth: u32) -> Json {
    match rng.u8(..if depth == 0 { 4 } else { 8 }) {
        0 => [json!(null), json!(true), json!(false)][rng.usize(..3)].clone(),
        1 => [json!(rng.i64(..)), json!(rng.f64() * 1e-7), json!(-rng.f64())]
            [rng.usize(..3)]
        .clone(),
        2 | 3 => text(rng).into(),
        4 | 5 => (0..rng.usize(..5)).map(|_| any(rng, depth - 1)).collect(),
        _ => (0..rng.usize(..5)).map(|_| (text(rng), any(rng, depth - 1))).collect(),
    }
}

fn as_json(value: &Value) -> Json {
    match value {
        Value::Null | Value::TooDeep => Json::Null,
        Value::Bool(flag) => json!(flag),
        Value::Int(number) => json!(number),
        Value::Float(number) => json!(number),
        Value::Text(text) => json!(text),
        Value::List(items) => items.iter().map(as_json).collect(),
        Value::Map(entries) => {
            entries.iter().map(|(key, value)| (key.to_string(), as_json(value))).collect()
        }
    }
}

#[test]
fn any_json_is_read_as_it_was_written_and_skipped_to_its_end() {
    for seed in 0..2000 {
        let rng = &mut Rng::with_seed(seed);
        let value = any(rng, 4);
        let written = if rng.bool() { format!("{value}") } else { format!("{value:#}") };
        let read = Projection::everything().parse(written.as_bytes()).unwrap();
        assert_eq!(as_json(&read), value, "seed {seed}");

        let followed = format!("{written},\"]}}\"");
        let ((), skipped) =
            Cursor::new(followed.as_bytes()).with_source(Cursor::skip).unwrap();
        assert_eq!(skipped, written.as_bytes(), "seed {seed}");
    }
}

#[test]
fn an_object_that_is_cut_short_is_never_taken_for_whole() {
    for seed in 0..40 {
        let written =
            json!({"metadata": any(&mut Rng::with_seed(seed), 3), "z": 10}).to_string();
        for length in 0..written.len() {
            let start = &written.as_bytes()[..length];
            assert!(
                Projection::identity().parse(start).is_err(),
                "seed {seed}, {length} bytes"
            );
            assert!(Cursor::new(start).skip().is_err(), "seed {seed}, {length} bytes");
        }
    }
}

#[test]
fn what_is_read_must_be_valid() {
    let inputs: [&[u8]; 10] = [
        b"{\"a\" 1}",
        b"{\"a\":1,}",
        b"{a:1}",
        b"[1 2]",
        b"[,]",
        b"[tru]",
        b"[01]",
        b"[1e999]",
        b"[\"\\ud800\"]",
        b"[\"\xff\"]",
    ];
    for input in inputs {
        assert!(
            Projection::everything().parse(input).is_err(),
            "{}",
            input.escape_ascii()
        );
    }
}

#[test]
fn a_whole_number_is_an_integer_as_far_as_those_reach() {
    let read = Projection::everything()
        .parse(b"[1.0,1e3,-0,9223372036854775807,9223372036854775808]")
        .unwrap();
    let integers = [1, 1000, 0, i64::MAX].map(Value::Int);
    assert_eq!(
        read.items(),
        [&integers[..], &[Value::Float(9223372036854775808.0)]].concat()
    );
}
