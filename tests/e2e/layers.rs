//! The source keeps to the import table of `docs/architecture.md`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use crate::prelude::*;

/// Each source file's path below `src`, and its code without tests and comments.
fn sources(folder: &Path) -> Vec<(PathBuf, String)> {
    let mut found = Vec::new();
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        if path.file_stem().unwrap() == "tests" {
            continue;
        }
        if path.is_dir() {
            found.extend(sources(&path));
        } else if path.extension().unwrap() == "rs" {
            let text = std::fs::read_to_string(&path).unwrap();
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
            let code: Vec<_> =
                code.filter(|line| !line.trim_start().starts_with("//")).collect();
            found.push((
                path.strip_prefix(root().join("src")).unwrap().with_extension(""),
                code.join("\n"),
            ));
        }
    }
    found
}

/// The first names of the paths that start with a prefix such as `crate::`.
fn named_after(code: &str, prefix: &str) -> BTreeSet<String> {
    let word = |text: &str| {
        text.trim()
            .chars()
            .take_while(|c| c.is_alphanumeric() || *c == '_')
            .collect::<String>()
    };
    let mut names = BTreeSet::new();
    for rest in code.split(prefix).skip(1) {
        match rest.strip_prefix('{') {
            Some(group) => {
                names.extend(group.split('}').next().unwrap().split(',').map(word))
            }
            None => drop(names.insert(word(rest))),
        }
    }
    names.remove("");
    names
}

#[test]
fn every_module_imports_just_what_the_table_says_and_only_from_rows_above() {
    let page = std::fs::read_to_string(root().join("docs/architecture.md")).unwrap();
    let table =
        page.split("| Module | Job | Imports |\n").nth(1).unwrap().lines().skip(1);
    let quoted = |cell: &str| {
        cell.split('`').skip(1).step_by(2).map(String::from).collect::<BTreeSet<_>>()
    };
    let mut documented = BTreeMap::new();
    for row in table.take_while(|line| line.starts_with('|')) {
        let cells: Vec<_> = row.split('|').collect();
        let imports = quoted(cells[3]);
        assert!(imports.iter().all(|module| documented.contains_key(module)), "{row}");
        documented.insert(quoted(cells[1]).pop_first().unwrap(), imports);
    }

    let mut actual: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for (path, code) in sources(&root().join("src")) {
        let module = path.iter().next().unwrap().to_str().unwrap();
        if !["lib", "main"].contains(&module) {
            let imports =
                named_after(&code, "crate::").into_iter().filter(|other| other != module);
            actual.entry(module.into()).or_default().extend(imports);
        }
    }
    assert_eq!(actual, documented);
}

#[test]
fn the_files_of_a_module_do_not_import_each_other_in_a_circle() {
    let siblings = |(path, code): (PathBuf, String)| {
        let names = named_after(&code, "super::")
            .into_iter()
            .map(|name| path.with_file_name(name));
        (path.clone(), names.collect::<Vec<_>>())
    };
    let mut left: BTreeMap<_, _> =
        sources(&root().join("src")).into_iter().map(siblings).collect();
    assert!(
        left.values().flatten().filter(|import| left.contains_key(*import)).count() > 100
    );
    // Taking away the files that import none of the others leaves only circles, and what
    // imports them.
    while let Some(free) = left
        .iter()
        .find(|(_, imports)| !imports.iter().any(|file| left.contains_key(file)))
    {
        left.remove(&free.0.clone());
    }
    assert!(left.is_empty(), "{:?}", left.keys());
}
