//! What to say of a key or a function that does not exist. A hint names what does the
//! thing that was meant, and goes by spelling only for a slip of the finger.

/// Words that people bring from other tools, in lower case, and the key that does the
/// same here.
const KEYS: [(&str, &str); 15] = [
    ("description doc", "help"),
    ("labels constlabels staticlabels extralabels", "commonLabels"),
    ("filter if when condition", "where"),
    ("value valuepath valuefrompath valuefield", "valueFrom"),
    ("states values enum", "list"),
    ("label statelabel", "labelName"),
    ("selector matchlabels", "labelSelector"),
    ("namespace", "namespaces"),
    ("prefix subsystem", "metricNamePrefix"),
    ("jsonpath field from", "path"),
    ("cel expression valuefromexpr celexpr", "expr"),
    ("default defaultvalue zeroifmissing", "nilIsZero"),
    ("groupby labels", "by"),
    ("function operation type", "op"),
    ("plural resource", "resourcePlural"),
];

/// The same for functions, and how to write it here.
pub const FUNCTIONS: [(&str, &str); 19] = [
    ("len length count", "`size(x)`"),
    ("isempty empty", "`size(x) == 0`"),
    ("lower lowercase tolower tolowercase", "`x.lowerAscii()`"),
    ("upper uppercase toupper touppercase", "`x.upperAscii()`"),
    ("any some", "`x.exists(name, test)`"),
    ("every", "`x.all(name, test)`"),
    ("find", "`x.filter(name, test)[0]`"),
    ("includes containskey haskey", "`value in x`, or for text `x.contains(text)`"),
    ("first", "`x[0]`"),
    ("last", "`x[-1]`"),
    ("keys", "`x.map(key, key)`"),
    ("values", "`x.map(key, x[key])`"),
    (
        "float number parsefloat tofloat",
        "`double(x)`, or for `2Gi` and the like `quantity(x)`",
    ),
    ("parseint toint integer", "`int(x)`"),
    ("str tostring format", "`string(x)`, and `+` to join texts"),
    ("unique uniq", "`x.distinct()`"),
    ("avg average mean", "`double(x.sum()) / size(x)`"),
    ("greatest least", "`[a, b].max()` or `[a, b].min()`"),
    ("json parsejson jsondecode decode unmarshal parse", "`fromJSON(x)`"),
];

fn look_up<'t>(
    table: &'t [(&str, &'t str)],
    word: &str,
) -> impl Iterator<Item = &'t str> {
    let word = word.to_lowercase().replace(['_', '-'], "");
    table
        .iter()
        .filter(move |(words, _)| words.split(' ').any(|known| known == word))
        .map(|(_, meant)| *meant)
}

/// The known word that `word` is a slip for, if it is one.
pub fn nearest<'a>(
    word: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let plain = |word: &str| {
        word[..word.floor_char_boundary(128)].to_lowercase().replace(['_', '-'], "")
    };
    let word = plain(word);
    let slips = |known| strsim::damerau_levenshtein(&word, &plain(known));
    let scored = known.into_iter().map(|known| (slips(known), known));
    let (slips, nearest) = scored.min_by_key(|(slips, _)| *slips)?;
    (slips <= word.len().div_ceil(5)).then_some(nearest)
}

/// The one of a block's keys that was meant.
pub fn key<'a>(word: &str, known: &[&'a str]) -> Option<&'a str> {
    let synonym =
        look_up(&KEYS, word).find_map(|meant| known.iter().find(|key| **key == meant));
    synonym.copied().or_else(|| nearest(word, known.iter().copied()))
}

/// What to do about a call of a function that is not among `known`.
pub fn function<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    if let Some(written) = look_up(&FUNCTIONS, name).next() {
        return format!("write {written}");
    }
    if name.starts_with("get") || name == "seconds" {
        return "`timestamp(x)` and `duration(x)` give seconds, as a number".into();
    }
    match nearest(name, known) {
        Some(known) => format!("did you mean `{known}`?"),
        None => "docs/expressions.md lists those that there are".into(),
    }
}

/// How to read the duration at a path.
pub fn duration(path: &[String]) -> String {
    let is_name = |segment: &String| segment.chars().all(|c| c.is_ascii_alphabetic());
    let field = if !path.is_empty() && path.iter().all(is_name) {
        path.join(".")
    } else {
        "spec.FIELD".into()
    };
    format!("for a duration write `expr: duration(self.{field})`")
}
