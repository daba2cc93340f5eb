//! Packs one object's lines into a [`Row`], whose module describes the format.

use std::sync::Arc;

use super::packing::{close_chunk, put_number};
use super::patch;
use super::row::{Model, Row};
use super::text::common_prefix;

/// Packs lines, family by family. None may hold a newline.
#[derive(Default)]
pub struct RowBuilder {
    model: Option<Arc<Model>>,
    series: usize,
    shared: Vec<u8>,
    /// The chunks so far, and how many they are.
    families: Vec<u8>,
    pushed: usize,
    /// The present family's lines.
    packed: Vec<u8>,
}

impl RowBuilder {
    pub fn like(model: &Arc<Model>) -> Self {
        let [shared, families, packed] = [128, 512, 512].map(Vec::with_capacity);
        Self {
            model: Some(model.clone()),
            series: 0,
            shared,
            families,
            pushed: 0,
            packed,
        }
    }

    /// Adds the next family. Each line comes with the length of its labels that other
    /// families are likely to start with too.
    pub fn push_family<'a>(
        &mut self,
        lines: impl Iterator<Item = (&'a str, usize)> + Clone,
    ) {
        self.series += self.pack(lines);
    }

    /// Adds the shares in the next aggregate. They come after all families, and do not
    /// lean on the shared labels.
    pub fn push_shares<'a>(&mut self, lines: impl Iterator<Item = &'a str> + Clone) {
        self.pack(lines.map(|line| (line, 0)));
    }

    /// Returns the number of lines.
    fn pack<'a>(
        &mut self,
        lines: impl Iterator<Item = (&'a str, usize)> + Clone,
    ) -> usize {
        self.packed.clear();
        // Doubling up to megabytes would leave copies behind, which stay resident for a
        // while.
        self.packed.reserve(lines.clone().map(|(line, _)| line.len() + 4).sum());
        let mut count = 0;
        let mut previous: Option<&[u8]> = None;
        for (line, shared) in lines {
            let line = line.as_bytes();
            if self.shared.is_empty() && self.series + count == 0 {
                self.shared.extend_from_slice(&line[..shared.min(line.len())]);
            }
            let before = previous.unwrap_or(if shared > 0 { &self.shared } else { &[] });
            let kept = common_prefix(before, line);
            let past_shared = kept.checked_sub(self.shared.len()).filter(|_| shared > 0);
            put_number(
                &mut self.packed,
                past_shared.map_or(2 * kept, |more| 2 * more + 1),
            );
            self.packed.extend_from_slice(&line[kept..]);
            self.packed.push(b'\n');
            previous = Some(line);
            count += 1;
        }

        self.pushed += 1;
        let start = self.families.len();
        if count > 0 {
            // With some to spare, for the same reason.
            self.families.reserve(self.packed.len() + self.packed.len() / 8);
            put_number(&mut self.families, count);
            let model = self.model.as_deref();
            write_part(&mut self.families, model, self.pushed, &self.packed);
        }
        close_chunk(&mut self.families, start);
        count
    }

    pub fn series(&self) -> usize {
        self.series
    }

    pub fn finish(self) -> Row {
        // It may be as large as the row, which can then have its memory.
        drop(self.packed);
        let mut head = Vec::with_capacity(self.shared.len() + 16);
        put_number(&mut head, self.series);
        let start = head.len();
        write_part(&mut head, self.model.as_deref(), 0, &self.shared);
        close_chunk(&mut head, start);
        Row::new([head, self.families].concat().into(), self.model)
    }
}

/// Appends the patch of a part. An empty text needs none, and would make a useless model.
fn write_part(out: &mut Vec<u8>, model: Option<&Model>, number: usize, text: &[u8]) {
    if !text.is_empty() {
        patch::write(out, model.map_or(&[], |model| model.part(number, text)), text);
    }
}
