//! `indexOf` and `lastIndexOf` with an offset, as cel-go has them. The interpreter's own
//! fail for an offset past the text's end, where Kubernetes gives -1.

use cel::common::types::{CelInt, CelString, DYN_TYPE};
use cel::common::value::CowVal;
use cel::{DeclarationError, Env, ExecutionError};

use super::numbers::failure;

/// With an offset, each is rewritten to a function of its name with `@` before it.
pub const METHODS: [&str; 2] = ["indexOf", "lastIndexOf"];

pub fn declare(env: &mut Env) -> Result<(), DeclarationError> {
    let operands = || vec![DYN_TYPE, DYN_TYPE, DYN_TYPE];
    env.add_overload("@indexOf", "@indexOf", operands(), |it| search(&it, false))?;
    env.add_overload("@lastIndexOf", "@lastIndexOf", operands(), |it| search(&it, true))
}

/// Takes what is sought, the offset, and the text. Places count characters.
fn search<'b, 'v>(
    operands: &[CowVal],
    backwards: bool,
) -> Result<CowVal<'b, 'v>, ExecutionError> {
    let text = |at: usize| Some(operands.get(at)?.downcast_ref::<CelString>()?.inner());
    let offset =
        operands.get(1).and_then(|it| Some(*it.downcast_ref::<CelInt>()?.inner()));
    let (Some(sought), Some(offset), Some(text)) = (text(0), offset, text(2)) else {
        return Err(failure("this needs a text, and a whole number as the offset"));
    };
    if sought.is_empty() {
        return Ok(CowVal::owned(CelInt::from(offset)));
    }
    let offset =
        usize::try_from(offset).map_err(|_| failure("the offset is negative"))?;
    let found = text.char_indices().nth(offset).and_then(|(start, _)| match backwards {
        true => text[..text.floor_char_boundary(start + sought.len())].rfind(sought),
        false => Some(start + text[start..].find(sought)?),
    });
    Ok(CowVal::owned(CelInt::from(
        found.map_or(-1, |at| text[..at].chars().count() as i64),
    )))
}
