//! Reads Kubernetes objects from files, as JSON such as the API server would send. Every
//! error names the file, and the object if it is about one.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::commands;
use crate::config::Text;
use crate::kind::Gvk;
use crate::object::{Malformed, Projection, Value};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0} is an archive; unpack it, and name the folder")]
    Archive(String),
    #[error("{0}: cannot be read: {1}")]
    Unreadable(String, io::Error),
    #[error("{file}: this is not valid YAML or JSON: {why}{hint}")]
    Syntax { file: String, why: Box<serde_saphyr::Error>, hint: String },
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    #[error("{place} is not a Kubernetes object: {advice}")]
    NoObject { place: String, advice: &'static str },
    #[error("{0} cannot be read: {1}")]
    Malformed(String, Malformed),
    #[error("{0} has no `metadata.name`; give it one, in quotes if it is a number")]
    Nameless(String),
}

pub struct Document {
    /// The file, and the object's number in it.
    pub place: String,
    pub group: String,
    pub version: String,
    pub kind: String,
    pub json: Box<RawValue>,
}

impl Document {
    /// The parts of the object that a projection keeps.
    pub fn parse(&self, projection: &Projection) -> Result<Value<'_>, Error> {
        let parsed = projection.parse(self.json.get().as_bytes());
        parsed.map_err(|error| Error::Malformed(self.place.clone(), error))
    }

    /// The whole object, which must have a name.
    pub fn whole(&self) -> Result<Value<'_>, Error> {
        let object = self.parse(&Projection::everything())?;
        if object.meta("name").is_empty() {
            return Err(Error::Nameless(self.place.clone()));
        }
        Ok(object)
    }

    pub fn is_crd(&self) -> bool {
        self.kind == "CustomResourceDefinition"
    }

    pub fn gvk(&self) -> Gvk {
        Gvk::new(&self.group, &self.version, &self.kind)
    }
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Head {
    api_version: Option<String>,
    kind: Option<String>,
    /// `Some` of `null` too, which is how Go writes an empty list.
    #[serde(default, deserialize_with = "present")]
    items: Option<Box<RawValue>>,
    metadata: Option<Named>,
}

fn present<'de, D: serde::Deserializer<'de>>(
    from: D,
) -> Result<Option<Box<RawValue>>, D::Error> {
    Deserialize::deserialize(from).map(Some)
}

#[derive(Default, Deserialize)]
struct Named {
    name: Option<serde::de::IgnoredAny>,
}

/// What some files and folders hold.
#[derive(Default)]
pub struct Input {
    pub documents: Vec<Document>,
    /// How many files in the folders hold no objects.
    pub passed_over: usize,
    /// Those in the folders that seem to hold objects, but cannot be read.
    pub unreadable: Vec<commands::Error>,
}

/// All the objects in some files and folders, or else the first error.
pub fn read(paths: &[PathBuf]) -> Result<Vec<Document>, commands::Error> {
    let Input { documents, unreadable, .. } = Input::read(paths, true)?;
    unreadable.into_iter().next().map_or(Ok(documents), Err)
}

impl Input {
    /// `-`, or no path at all, is standard input. Lists are opened.
    pub fn read(
        paths: &[PathBuf],
        with_subfolders: bool,
    ) -> Result<Self, commands::Error> {
        let (mut input, standard_input) = (Self::default(), [PathBuf::from("-")]);
        for path in if paths.is_empty() { &standard_input } else { paths } {
            if *path == standard_input[0] {
                let mut bytes = Vec::new();
                let read = io::stdin().read_to_end(&mut bytes).map(|_| bytes);
                input.documents.extend(of_file("standard input".into(), read, false)?);
            } else if path.is_dir() {
                input.add_folder(path, with_subfolders)?;
            } else {
                input.documents.extend(of_file(
                    path.display().to_string(),
                    std::fs::read(path),
                    false,
                )?);
            }
        }
        Ok(input)
    }

    /// Links to folders are not followed, so there is no circle.
    fn add_folder(&mut self, folder: &Path, with_subfolders: bool) -> Result<(), Error> {
        let paths = folder
            .read_dir()
            .and_then(|entries| entries.map(|it| Ok(it?.path())).collect());
        let mut paths: Vec<PathBuf> =
            paths.map_err(|why| Error::Unreadable(folder.display().to_string(), why))?;
        paths.sort();
        for path in paths {
            let is_yaml = path.extension().is_some_and(|it| {
                ["yaml", "yml", "json"].iter().any(|known| it.eq_ignore_ascii_case(known))
            });
            if path.is_dir() && with_subfolders && !path.is_symlink() {
                self.add_folder(&path, true)?;
            } else if is_yaml && path.is_file() {
                match of_file(path.display().to_string(), std::fs::read(&path), true) {
                    Ok(found) if found.is_empty() => self.passed_over += 1,
                    Ok(found) => self.documents.extend(found),
                    Err(why) => self.unreadable.push(why),
                }
            } else {
                self.passed_over += usize::from(!path.is_dir());
            }
        }
        Ok(())
    }
}

/// A file that was only found in a folder may hold anything, and only its objects are taken.
fn of_file(
    name: String,
    read: io::Result<Vec<u8>>,
    was_found: bool,
) -> Result<Vec<Document>, commands::Error> {
    let is_archive = |bytes: &Vec<u8>| {
        bytes.starts_with(b"\x1f\x8b")
            || bytes.starts_with(b"PK\x03\x04")
            || bytes.get(257..262) == Some(b"ustar")
    };
    if read.as_ref().is_ok_and(is_archive) {
        return Err(Error::Archive(name).into());
    }
    let (mut text, mut found) = (decode(name, read)?, Vec::new());
    if was_found && !text.content.contains("apiVersion") {
        return Ok(found);
    }
    text.content = without_logs(text.content);
    let mut stray = None;
    for json in values(&text)?.into_iter().filter(|json| json.get() != "null") {
        match open(json, None, &text.name, &mut found) {
            Err(why @ Error::NoObject { .. }) if was_found => stray = stray.or(Some(why)),
            other => other?,
        }
    }
    // A kustomization.yaml has a kind, but no name. Beside real objects, either is a mistake.
    let is_named = |it: &Document| {
        it.parse(&Projection::identity()).is_ok_and(|it| !it.meta("name").is_empty())
    };
    if was_found && !found.iter().any(is_named) {
        return Ok(Vec::new());
    }
    stray.map_or(Ok(found), |why| Err(why.into()))
}

/// `kubectl cluster-info dump` prints each container's log between the lists.
fn without_logs(text: String) -> String {
    const START: &str = "==== START logs for ";
    if !text.contains(&format!("\n{START}")) {
        return text;
    }
    let mut is_in_a_log = false;
    let is_kept = |line: &&str| {
        let was_in_a_log = is_in_a_log || line.starts_with(START);
        is_in_a_log = was_in_a_log && !line.contains("==== END logs for ");
        !was_in_a_log
    };
    text.split_inclusive('\n').filter(is_kept).collect()
}

/// What was read from the file of this name, as text.
pub fn decode(name: String, read: io::Result<Vec<u8>>) -> Result<Text, commands::Error> {
    let bytes = read.map_err(|why| Error::Unreadable(name.clone(), why))?;
    Ok(Text::decode(name, bytes)?)
}

/// JSON values may follow each other with nothing between them, and nest deeper than YAML
/// is read.
fn values(text: &Text) -> Result<Vec<Box<RawValue>>, Error> {
    if let Ok(values) =
        serde_json::Deserializer::from_str(&text.content).into_iter().collect()
    {
        return Ok(values);
    }
    let size = text.content.len().max(1 << 20);
    let options = serde_saphyr::options! {
        with_snippet: false,
        budget: serde_saphyr::budget! {
            max_nodes: size, max_events: 2 * size, max_total_scalar_bytes: 4 * size, max_documents: size,
            max_depth: 128, enforce_alias_anchor_ratio: false,
        },
    };
    let (file, hint) = (text.name.clone(), text.hint());
    let values: Vec<serde_json::Value> =
        serde_saphyr::from_multiple_with_options(&text.content, options)
            .map_err(|why| Error::Syntax { file, why: why.into(), hint })?;
    values.iter().map(|value| Ok(serde_json::value::to_raw_value(value)?)).collect()
}

/// The items of a typed list, such as a `PodList`, may leave their kind to `list`.
fn open(
    json: Box<RawValue>,
    list: Option<&Head>,
    file: &str,
    found: &mut Vec<Document>,
) -> Result<(), Error> {
    let place = format!("{file}: object {}", found.len() + 1);
    let items = |json: &RawValue| {
        let items = serde_json::from_str::<Option<Vec<Box<RawValue>>>>(json.get());
        items.ok().map(Option::unwrap_or_default)
    };
    let mut open_all = |items: Vec<_>, head: &Head| {
        items.into_iter().try_for_each(|item| open(item, Some(head), file, found))
    };
    if let (None, Some(items)) = (list, items(&json)) {
        return open_all(items, &Head::default());
    }
    let malformed = || {
        let advice = match json.get() {
            text if text.starts_with("\"NAME") => {
                "this is kubectl's table; add `-o yaml`"
            }
            text if text.contains("\"groupVersionKind\"") => {
                "this is a config, which goes after --config"
            }
            _ => "it needs `apiVersion` and `kind`",
        };
        Error::NoObject { place: place.clone(), advice }
    };
    let head: Head = serde_json::from_str(json.get()).map_err(|_| malformed())?;
    let inherited = list
        .and_then(|list| list.kind.as_deref()?.strip_suffix("List"))
        .filter(|kind| !kind.is_empty());
    let kind = head.kind.as_deref().or(inherited).ok_or_else(malformed)?;
    let api_version =
        head.api_version.as_deref().or(list.and_then(|list| list.api_version.as_deref()));
    // A kind such as AccessList is no list, and its objects have names.
    if kind == "List"
        || kind.ends_with("List")
            && head.metadata.as_ref().is_none_or(|it| it.name.is_none())
    {
        let items = head.items.as_deref().map_or(Some(Vec::new()), items);
        return open_all(items.ok_or_else(malformed)?, &head);
    }
    let api_version = api_version.ok_or_else(malformed)?;
    let (group, version) = api_version.split_once('/').unwrap_or(("", api_version));
    let [group, version, kind] = [group, version, kind].map(String::from);
    found.push(Document { place, group, version, kind, json });
    Ok(())
}
