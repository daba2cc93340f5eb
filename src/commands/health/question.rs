//! What `health` is asked about, in the ways in which kubectl is.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::cluster::Catalog;
use crate::commands::Error;
use crate::commands::documents::Input;
use crate::config::{Kinds, Known, Name, Resource, Scope, Selector, Version, hints};
use crate::kind;

pub enum Question {
    /// The objects in these files, as they are there.
    Files(Vec<PathBuf>),
    /// These of the cluster's. Without any, the flags say which.
    Cluster(Vec<Subject>),
}

/// A type, or one object of it.
pub struct Subject {
    kinds: Type,
    name: Option<String>,
    /// Set for an object of a manifest, and empty if that names none.
    namespace: Option<String>,
}

enum Type {
    /// Any name that kubectl knows a kind or a category by.
    Word(String),
    Kinds(Kinds),
}

impl Question {
    /// The first argument tells whether they are files. `manifests` are those of `-f`.
    pub fn new(
        arguments: &[PathBuf],
        manifests: &[PathBuf],
        with_subfolders: bool,
    ) -> Result<Self, Error> {
        let is_a_path = |path: &Path| {
            let text = path.to_string_lossy();
            let is_like_one = text.starts_with(['.', '/'])
                || [".yaml", ".yml", ".json"].iter().any(|end| text.ends_with(end));
            text == "-" || is_like_one || path.exists()
        };
        match (arguments.first(), manifests) {
            (Some(_), [_, ..]) => Err(Error::Usage(
                "give either -f or arguments; -f takes one file each time".into(),
            )),
            (Some(first), []) if is_a_path(first) => Ok(Self::Files(arguments.into())),
            (None, [_, ..]) => {
                of_manifests(manifests, with_subfolders).map(Self::Cluster)
            }
            _ => of_words(&Vec::from_iter(
                arguments.iter().map(|it| it.to_string_lossy().into_owned()),
            ))
            .map(Self::Cluster),
        }
    }

    pub fn subjects(&self) -> &[Subject] {
        if let Self::Cluster(subjects) = self { subjects } else { &[] }
    }

    pub fn is_of_manifests(&self) -> bool {
        self.subjects().iter().any(|subject| subject.namespace.is_some())
    }

    pub fn has_names(&self) -> bool {
        self.subjects().iter().any(|subject| subject.name.is_some())
    }
}

/// `TYPE,... [NAME ...]` or `TYPE/NAME ...`.
fn of_words(words: &[String]) -> Result<Vec<Subject>, Error> {
    let subject = |(word, name): (&str, Option<&str>)| Subject {
        kinds: Type::Word(word.into()),
        name: name.map(Into::into),
        namespace: None,
    };
    let pairs = Vec::from_iter(words.iter().filter_map(|word| word.split_once('/')));
    let Some((types, names)) = words.split_first().filter(|_| pairs.is_empty()) else {
        if pairs.len() < words.len()
            || pairs.iter().any(|(word, name)| {
                word.is_empty() || name.is_empty() || name.contains('/')
            })
        {
            return Err(Error::Usage(format!(
                "{} is no file, nor TYPE NAME ... or TYPE/NAME ...",
                words.join(" ")
            )));
        }
        return Ok(pairs
            .into_iter()
            .map(|(word, name)| subject((word, Some(name))))
            .collect());
    };
    let names = if names.is_empty() {
        vec![None]
    } else {
        names.iter().map(|name| Some(&**name)).collect()
    };
    Ok(types
        .split(',')
        .flat_map(|word| names.iter().map(move |name| (word, *name)))
        .map(subject)
        .collect())
}

fn of_manifests(paths: &[PathBuf], with_subfolders: bool) -> Result<Vec<Subject>, Error> {
    let Input { documents, unreadable, .. } = Input::read(paths, with_subfolders)?;
    if let Some(error) = unreadable.into_iter().next() {
        return Err(error);
    }
    if documents.is_empty() {
        return Err(Error::Usage("-f names no object; for subfolders, add -R".into()));
    }
    let subject = |document: &crate::commands::documents::Document| {
        // The rules are written for the preferred version, whichever the manifest has.
        let kinds = Kinds {
            group: document.group.clone(),
            version: Version::Preferred,
            name: Name::Exact(document.kind.clone()),
        };
        let object = document.whole()?;
        Ok(Subject {
            kinds: Type::Kinds(kinds),
            name: Some(object.meta("name").into()),
            namespace: Some(object.meta("namespace").into()),
        })
    };
    documents.iter().map(subject).collect()
}

impl Subject {
    /// An entry for each kind that it means. `home` is for a manifest that names no namespace.
    pub fn entries(&self, catalog: &Catalog, home: &str) -> Result<Vec<Resource>, Error> {
        let found = match &self.kinds {
            Type::Kinds(kinds) => Some(catalog.select(kinds))
                .filter(|found| !found.is_empty())
                .ok_or_else(|| catalog.absence(kinds)),
            Type::Word(word) => resolve(word, catalog),
        };
        let usage = |why: &dyn std::fmt::Display| Error::Usage(why.to_string());
        let by_name = self
            .name
            .as_ref()
            .map(|name| Selector::fields(&format!("metadata.name={name}")));
        let field_selector =
            by_name.transpose().map_err(|why| usage(&why))?.unwrap_or_default();
        let place = self
            .namespace
            .as_deref()
            .map(|name| if name.is_empty() { home } else { name }.parse::<Scope>());
        let namespaces = place.transpose().map_err(|why| usage(&why))?;
        let entry = |Known { kind, .. }: &Known| {
            let (group, version, name) = (
                kind.gvk.group.clone(),
                Version::Named(kind.gvk.version.clone()),
                Name::Exact(kind.gvk.kind.clone()),
            );
            Resource {
                field_selector: field_selector.clone(),
                namespaces: namespaces.clone(),
                ..Resource::standard(Kinds { group, version, name })
            }
        };
        Ok(found.map_err(Error::Usage)?.into_iter().map(entry).collect())
    }
}

/// As in kubectl, Kubernetes' own kind wins over a custom one of the same name. Where several
/// vendors have that name, all are meant, since to pick one could miss what is broken.
fn resolve<'c>(word: &str, catalog: &'c Catalog) -> Result<Vec<&'c Known>, String> {
    if word.contains('.') {
        let kinds: Kinds = word.parse().map_err(|_| {
            format!(
                "{word:?} is no file, nor a type such as certificates.cert-manager.io"
            )
        })?;
        return Some(catalog.select(&kinds))
            .filter(|found| !found.is_empty())
            .ok_or_else(|| catalog.absence(&kinds));
    }
    let groups = BTreeSet::from_iter(catalog.kinds().map(|kind| &kind.gvk.group));
    let everywhere = |name: Name| {
        let in_group = |group: &&String| {
            catalog.select(&Kinds {
                group: (*group).clone(),
                version: Version::Preferred,
                name: name.clone(),
            })
        };
        Vec::from_iter(groups.iter().flat_map(in_group))
    };
    let named = everywhere(Name::Loose(word.into()));
    let found = match named.iter().find(|known| kind::is_built_in(&known.kind.gvk.group))
    {
        Some(own) => vec![*own],
        None if named.is_empty() => everywhere(Name::Category(word.to_lowercase())),
        None => named,
    };
    Some(found).filter(|found| !found.is_empty()).ok_or_else(|| {
        let nearest = hints::nearest(word, catalog.kinds().map(|kind| &*kind.plural));
        let hint =
            nearest.map_or(String::new(), |plural| format!("; did you mean {plural}?"));
        format!("{word:?} is no file, and the cluster has no type of that name{hint}")
    })
}
