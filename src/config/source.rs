//! Where the config comes from: files, folders, inline text and `--gvk`. They all add up.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::diagnostic::{Diagnostic, Invalid, Position};
use super::reader::{Reader, set, yaml};
use super::{Config, Kinds, Origin, Preset, Resource};

#[derive(Clone, Debug, Default)]
pub struct Sources {
    /// From `--gvk` and `--category`.
    pub kinds: Vec<Kinds>,
    pub excluded: Vec<Kinds>,
    /// Each, and whether it was named and not only taken by `auto`.
    pub presets: BTreeMap<Preset, bool>,
    pub paths: Vec<PathBuf>,
    pub inline: Vec<String>,
    /// Whether a path that does not exist yet is waited for.
    pub may_be_missing: bool,
    /// Whether ClusterMetricSets may say what to watch, so that nothing else has to.
    pub has_sets: bool,
    /// The most bytes that all the files may hold together.
    pub limit: usize,
}

/// A config's text, and the name that messages give it.
#[derive(Clone, Debug, Hash, PartialEq, Eq)]
pub struct Text {
    pub name: String,
    pub content: String,
}

impl Text {
    /// To follow a syntax error whose likely cause cannot be seen. Web pages are where
    /// such spaces come from.
    pub fn hint(&self) -> String {
        match self.content.lines().zip(1..).find(|(line, _)| line.contains('\u{a0}')) {
            Some((_, number)) => format!(
                "; line {number} has a no-break space, which is not a space to YAML"
            ),
            None => String::new(),
        }
    }

    /// Refuses what is not UTF-8, and drops a byte order mark.
    pub fn decode(name: String, bytes: Vec<u8>) -> Result<Self, Diagnostic> {
        let text = String::from_utf8(bytes).map_err(|error| {
            let why = format!("this is not UTF-8 text ({error}); save it as UTF-8");
            Diagnostic::error(&name, why)
        })?;
        Ok(Self { name, content: text.trim_start_matches('\u{feff}').into() })
    }
}

impl Sources {
    /// Whether no flag says what to watch.
    pub fn is_empty(&self) -> bool {
        self.kinds.is_empty()
            && self.presets.is_empty()
            && self.paths.is_empty()
            && self.inline.is_empty()
    }

    /// Reads and parses.
    pub fn load(&self) -> Result<Config, Invalid> {
        self.parse(&self.read()?)
    }

    /// A pipe gives its text once, and opening it again could block.
    pub fn can_be_read_again(&self) -> bool {
        self.paths.iter().all(|path| !path.exists() || path.is_file() || path.is_dir())
    }

    /// The files' texts, and then the inline ones.
    pub fn read(&self) -> Result<Vec<Text>, Invalid> {
        let (mut texts, mut errors) = (Vec::new(), Vec::new());
        let mut room = self.limit;
        let unreadable = |path: &Path, error| {
            Diagnostic::error(path.display(), format!("cannot be read: {error}"))
        };
        for path in &self.paths {
            let files = files(path).unwrap_or_else(|error| {
                if error.kind() != io::ErrorKind::NotFound || !self.may_be_missing {
                    errors.push(unreadable(path, error));
                }
                Vec::new()
            });
            for file in files {
                let mut bytes = Vec::new();
                let text = match File::open(&file)
                    .and_then(|f| f.take(room as u64 + 1).read_to_end(&mut bytes))
                {
                    Ok(size) if size > room => {
                        let why = format!(
                            "the config passes {} bytes; --max-config-bytes raises the limit",
                            self.limit
                        );
                        return Err(Diagnostic::error(file.display(), why).into());
                    }
                    Ok(size) => {
                        room -= size;
                        Text::decode(file.display().to_string(), bytes)
                    }
                    Err(error) => Err(unreadable(&file, error)),
                };
                match text {
                    Ok(text) => texts.push(text),
                    Err(error) => errors.push(error),
                }
            }
        }
        let inline = |content: &String| Text {
            name: "--custom-resource-state-config".into(),
            content: content.clone(),
        };
        texts.extend(self.inline.iter().map(inline));
        if errors.is_empty() { Ok(texts) } else { Err(Invalid(errors)) }
    }

    /// The config that these texts make together with the flags and presets.
    pub fn parse(&self, texts: &[Text]) -> Result<Config, Invalid> {
        let mut reader = Reader::default();
        reader.excluded.clone_from(&self.excluded);
        for text in texts {
            reader.read(text, self.limit);
        }
        for kinds in &self.kinds {
            reader.add(Resource::standard(kinds.clone()));
        }
        for (&preset, &is_named) in &self.presets {
            reader.origin = Origin::Preset { preset, is_named };
            let text = Text {
                name: format!("the preset {}", preset.name()),
                content: preset.text().into(),
            };
            reader.read(&text, usize::MAX);
        }
        let Reader { config, helps, mut notes, .. } = reader;
        let waiting = self.has_sets
            || self.may_be_missing && !self.paths.is_empty() && texts.is_empty();
        if config.resources.is_empty()
            && !waiting
            && !notes.iter().any(|note| note.is_error)
        {
            let empty = "there is nothing to watch; list kinds under `spec.resources`, or pass --gvk";
            let flags = "pass --gvk '*', --gvk group/version/Kind, or --config FILE";
            notes.push(match (texts.first(), self.paths.first()) {
                (Some(text), _) => Diagnostic {
                    at: Some(Position(1, 1)),
                    ..Diagnostic::error(&text.name, empty)
                },
                (None, Some(path)) => Diagnostic::error(path.display(), empty),
                (None, None) => Diagnostic::error("nothing to watch", flags),
            });
        }
        if notes.iter().any(|note| note.is_error) {
            return Err(Invalid(notes));
        }
        Ok(Config { warnings: notes, helps: Arc::new(helps), ..config })
    }
}

/// Reads a set's `spec`, given as JSON. The namespace `""` stands for a ClusterMetricSet.
/// Each error and warning has its path in the set in place of a file and a position.
pub fn read_set(namespace: &str, spec: &str) -> Result<Config, Invalid> {
    const LIMIT: usize = 16 << 20;
    let kind = if namespace.is_empty() { "ClusterMetricSet" } else { "MetricSet" };
    let content = format!(
        r#"{{"kind":"{kind}","metadata":{{"namespace":{namespace:?}}},"spec":{spec}}}"#
    );
    let documents = yaml::parse(&content, LIMIT).unwrap_or_default();
    let sources = Sources { limit: LIMIT, ..Sources::default() };
    let mut read = sources.parse(&[Text { name: String::new(), content }]);
    let (Ok(Config { warnings: notes, .. }) | Err(Invalid(notes))) = &mut read;
    for note in notes {
        let place = documents.first().zip(note.at.take());
        let path = place.map(|(root, at)| set::path_to(root, at)).unwrap_or_default();
        note.source = path.strip_prefix('.').unwrap_or("spec").into();
    }
    read
}

/// A file, or a folder's YAML and JSON files by name. Hidden ones are left out, and with
/// them the `..data` folders of a mounted ConfigMap, whose files are linked from the top.
fn files(path: &Path) -> io::Result<Vec<PathBuf>> {
    if !fs::metadata(path)?.is_dir() {
        return Ok(vec![path.into()]);
    }
    let mut files = fs::read_dir(path)?
        .map(|entry| Ok(entry?.path()))
        .collect::<io::Result<Vec<PathBuf>>>()?;
    files.retain(|file| {
        let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        !name.starts_with('.')
            && [".yaml", ".yml", ".json"].iter().any(|end| name.ends_with(end))
            && file.is_file()
    });
    files.sort();
    Ok(files)
}
