//! Monro's rules, seeds and the search for a handsome doodle.

use serde_json::Value;

use crate::support::{Desk, data};

#[test]
fn every_reference_vector_is_reproduced() {
    let text = std::fs::read_to_string(data("doodle/vectors.json")).unwrap();
    let vectors: Vec<Value> = serde_json::from_str(&text).unwrap();
    assert_eq!(vectors.len(), 13);
    for vector in vectors {
        let (digits, lookahead) =
            (vector["digits"].as_str().unwrap(), vector["lookahead"].to_string());
        let doodle = Desk::new().json(&["doodle", "--digits", digits, "--lookahead", &lookahead]);
        for field in ["digits", "ending", "corners"] {
            assert_eq!(doodle[field], vector[field], "{field} of {digits}");
        }
        assert!(doodle["seed"].is_null());
    }
}
