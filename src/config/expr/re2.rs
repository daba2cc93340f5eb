//! Rewrites a pattern in RE2's syntax, which CEL prescribes, so that the `regex` crate reads
//! it the same way. What is wrong in both is passed on, for that crate to name.

/// The same pattern in the syntax of `regex`.
pub fn translate(mut rest: &str) -> String {
    let mut out = String::new();
    while !rest.is_empty() {
        if let Some(quoted) = rest.strip_prefix(r"\Q") {
            let text;
            (text, rest) = quoted.split_once(r"\E").unwrap_or((quoted, ""));
            out += &regex_syntax::escape(text);
        } else if let Some(counts) = repetition(rest) {
            out += take(&mut rest, counts.len());
        } else if rest.starts_with('[') {
            class(&mut rest, &mut out);
        } else if rest.starts_with(['\\', '{']) {
            out += &named_class(&mut rest).unwrap_or_else(|| character(&mut rest));
        } else {
            out += take(&mut rest, 1);
        }
    }
    out
}

/// Takes at least this many bytes, if there are any, and whole characters.
fn take<'t>(rest: &mut &'t str, bytes: usize) -> &'t str {
    let taken;
    (taken, *rest) = rest.split_at(rest.ceil_char_boundary(bytes));
    taken
}

/// `{2}`, `{2,}` or `{2,5}`. Any other brace stands for itself.
fn repetition(rest: &str) -> Option<&str> {
    let (counts, _) = rest.strip_prefix('{')?.split_once('}')?;
    let is_count =
        |text: &str| text.parse::<u64>().is_ok_and(|count| count.to_string() == text);
    let (least, most) = counts.split_once(',').unwrap_or((counts, ""));
    (is_count(least) && (most.is_empty() || is_count(most)))
        .then(|| &rest[..counts.len() + 2])
}

/// RE2 has no classes within a class, and no `&&`, `--` or `~~`.
fn class(rest: &mut &str, out: &mut String) {
    *out += take(rest, if rest.starts_with("[^") { 2 } else { 1 });
    let mut is_first = true;
    while !rest.is_empty() && (std::mem::take(&mut is_first) || !rest.starts_with(']')) {
        if let Some((name, _)) =
            rest.strip_prefix("[:").and_then(|it| it.split_once(":]"))
        {
            *out += take(rest, name.len() + 4);
        } else if let Some(named) = named_class(rest) {
            *out += &named;
        } else {
            *out += &character(rest);
            if rest.starts_with('-') && !rest.starts_with("-]") {
                *out += take(rest, 1);
                *out += &character(rest);
            }
        }
    }
    *out += take(rest, 1);
}

/// `\w`, `\d`, `\s` and `\b` know only ASCII, and `\p{^Greek}` is `\P{Greek}`.
fn named_class(rest: &mut &str) -> Option<String> {
    let letter = rest.strip_prefix('\\')?.chars().next()?;
    let not = if letter.is_uppercase() { "^" } else { "" };
    let written = match letter {
        'w' | 'W' => format!("[[:{not}word:]]"),
        'd' | 'D' => format!("[[:{not}digit:]]"),
        's' | 'S' => format!(r"[{not}\t\n\f\r ]"),
        'b' | 'B' => format!(r"(?-u:\{letter})"),
        'p' | 'P' => {
            let whole = take(rest, braced(rest).unwrap_or(3));
            return Some(whole.replace(r"\P{^", r"\p{").replace(r"\p{^", r"\P{"));
        }
        _ => return None,
    };
    take(rest, 2);
    Some(written)
}

/// The length of an escape such as `\x{41}`.
fn braced(escape: &str) -> Option<usize> {
    Some(escape.get(2..)?.strip_prefix('{')?.find('}')? + 4)
}

/// One character, as it is or escaped, in a form that has no other meaning anywhere.
fn character(rest: &mut &str) -> String {
    let code = |code: u32| format!(r"\x{{{code:x}}}");
    let Some(escaped) = rest.strip_prefix('\\') else {
        return take(rest, 1).chars().map(|it| code(it.into())).collect();
    };
    let octal =
        escaped.bytes().take(3).take_while(|it| (b'0'..=b'7').contains(it)).count();
    match escaped.chars().next() {
        // One digit alone would be a backreference.
        Some(first) if first == '0' || octal > 1 => {
            code(u32::from_str_radix(&take(rest, octal + 1)[1..], 8).unwrap_or(0))
        }
        Some('x') => take(rest, braced(rest).unwrap_or(4)).into(),
        Some(sign) if sign.is_ascii() && !sign.is_ascii_alphanumeric() => {
            take(rest, 2);
            code(sign.into())
        }
        _ => take(rest, 2).into(),
    }
}
