//! Finds out which object an oversized piece of JSON is, while it passes by and without
//! holding it.

/// Longer strings are dropped. Names are shorter.
const MAX_STRING: usize = 512;
const MAX_OUTLINE: usize = 64 << 10;

/// Is fed an object or a watch event. Keeps an outline of it: the short scalars of the
/// top level, of `object` and of `metadata`. Any other list or map becomes `null`.
#[derive(Default)]
pub struct Skimmer {
    outline: Vec<u8>,
    /// Where in the outline the string starts that is being read.
    string_start: Option<usize>,
    escaped: bool,
    /// How deep it is in a list or map that is dropped.
    dropped_depth: usize,
}

impl Skimmer {
    pub fn feed(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            match self.string_start {
                Some(start) => self.in_string(byte, start),
                None => self.between_strings(byte),
            }
        }
    }

    /// The outline as JSON. It is cut short, and so invalid, if even that is too large.
    pub fn finish(self) -> Vec<u8> {
        self.outline
    }

    fn in_string(&mut self, byte: u8, start: usize) {
        let ends = byte == b'"' && !self.escaped;
        self.escaped = byte == b'\\' && !self.escaped;
        if self.outline.len() - start <= MAX_STRING {
            self.keep(&[byte]);
        } else if ends {
            self.outline.truncate(start);
            self.keep(b"\"\"");
        }
        if ends {
            self.string_start = None;
        }
    }

    fn between_strings(&mut self, byte: u8) {
        match byte {
            b'"' => {
                self.string_start = Some(self.outline.len());
                self.keep(b"\"");
            }
            b'{' if self.dropped_depth == 0 && self.is_at_kept_map() => self.keep(b"{"),
            b'{' | b'[' => {
                self.keep(b"null");
                self.dropped_depth += 1;
            }
            b'}' | b']' if self.dropped_depth > 0 => self.dropped_depth -= 1,
            _ if byte.is_ascii_whitespace() => {}
            _ => self.keep(&[byte]),
        }
    }

    fn is_at_kept_map(&self) -> bool {
        self.outline.is_empty()
            || self.outline.ends_with(b"\"object\":")
            || self.outline.ends_with(b"\"metadata\":")
    }

    fn keep(&mut self, bytes: &[u8]) {
        if self.dropped_depth == 0 && self.outline.len() < MAX_OUTLINE {
            self.outline.extend_from_slice(bytes);
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    #[test]
    fn the_outline_names_the_object_however_the_bytes_arrive() {
        let long = "\\\"}{é".repeat(1000);
        let metadata = json!({"annotations": {"a": long}, "long": long, "name": "n\"", "z": [{"name": "x"}]});
        let event = json!({"object": {"data": [[long]], "metadata": metadata, "size": 1}, "type": "ADDED"});
        let outline = json!({"annotations": null, "long": "", "name": "n\"", "z": null});
        let outline = json!({"object": {"data": null, "metadata": outline, "size": 1}, "type": "ADDED"});
        for step in [1, 7, 100_000] {
            let mut skimmer = Skimmer::default();
            for chunk in serde_json::to_vec_pretty(&event).unwrap().chunks(step) {
                skimmer.feed(chunk);
            }
            assert_eq!(
                serde_json::from_slice::<Value>(&skimmer.finish()).unwrap(),
                outline
            );
        }
    }
}
