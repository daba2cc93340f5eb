//! Builds a page. All text goes in through [`Html::element`], which escapes it.

use std::fmt::Write;

/// The most rows of a table whose length follows the cluster's troubles.
pub const MAX_ROWS: usize = 300;

/// Each cell is a class and a text.
pub type Row = Vec<(&'static str, String)>;

pub struct Html(String);

impl Html {
    pub fn new(start: &'static str) -> Self {
        Self(start.into())
    }

    pub fn finish(self, end: &'static str) -> String {
        self.0 + end
    }

    pub fn element(&mut self, tag: &'static str, class: &'static str, text: &str) {
        let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        let _ = write!(self.0, "<{tag} class=\"{class}\">{text}</{tag}>");
    }

    /// A table under a heading. One with no rows is left out, and a long one is cut.
    pub fn table(&mut self, title: &str, head: &str, rows: impl Iterator<Item = Row>) {
        let mut rows = rows.peekable();
        if rows.peek().is_some() {
            self.element("h2", "", title);
            self.rows(head, rows.by_ref().take(MAX_ROWS));
            self.and_more(rows.count(), "are in status.json");
        }
    }

    /// In `head`, `|` parts the columns, and `#` starts one of numbers.
    pub fn rows(&mut self, head: &str, rows: impl Iterator<Item = Row>) {
        self.0 += "<table><tr>";
        for name in head.split_terminator('|') {
            self.element(
                "th",
                if name.starts_with('#') { "number" } else { "" },
                name.trim_start_matches('#'),
            );
        }
        for row in rows {
            self.0 += "\n<tr>";
            for (class, text) in &row {
                self.element("td", class, text);
            }
        }
        self.0 += "</table>\n";
    }

    /// Says how many rows a table lacks, if any, and where they are.
    pub fn and_more(&mut self, count: usize, are_where: &str) {
        if count > 0 {
            self.element("p", "quiet", &format!("{count} more {are_where}."));
        }
    }

    /// Elements that belong together.
    pub fn group(&mut self, class: &'static str, content: impl FnOnce(&mut Self)) {
        let _ = write!(self.0, "<div class=\"{class}\">");
        content(self);
        self.0 += "</div>\n";
    }

    /// A section that opens and closes on a click.
    pub fn folded(&mut self, title: &str, open: bool, content: impl FnOnce(&mut Self)) {
        self.0 += if open { "<details open>" } else { "<details>" };
        self.element("summary", "", title);
        content(self);
        self.0 += "</details>\n";
    }
}
