//! Fields and indexes, as four functions that each follow a whole chain such as
//! `self.a[0].b`.
//!
//! They stand in for the interpreter's own, to find what a path finds: nothing below a
//! null or a scalar, and a list's last element at -1. They also copy nothing on the way,
//! and say which chain found nothing.

use cel::common::types::{
    CelBool, CelInt, CelList, CelNull, CelOptional, CelString, DYN_TYPE,
};
use cel::common::value::{BuiltinRef, CowVal, Val};
use cel::{DeclarationError, Env, ExecutionError};

use super::accessors::{GET, GET_OF_ELEMENT, HAS, TRY};
use super::meter;

pub fn declare(env: &mut Env) -> Result<(), DeclarationError> {
    let any = || vec![DYN_TYPE, DYN_TYPE, DYN_TYPE];
    env.add_overload(GET, GET, any(), |operands| look(GET, operands))?;
    env.add_overload(GET_OF_ELEMENT, GET_OF_ELEMENT, any(), |operands| {
        look(GET_OF_ELEMENT, operands)
    })?;
    env.add_overload(TRY, TRY, any(), |operands| look(TRY, operands))?;
    env.add_overload(HAS, HAS, any(), |operands| look(HAS, operands))
}

fn look<'b, 'v>(
    function: &str,
    operands: Vec<CowVal<'b, 'v>>,
) -> Result<CowVal<'b, 'v>, ExecutionError> {
    let [start, keys, text] = operands.as_slice() else {
        return Err(ExecutionError::MissingArgumentOrTarget);
    };
    let keys = keys.downcast_ref::<CelList>().map_or(&[][..], CelList::inner);
    let mut optional = function == TRY;
    let found = follow(&**start, keys, &mut optional);
    if function == HAS {
        return Ok(CowVal::owned(CelBool::from(found.is_some())));
    }
    match (found, start) {
        (None, _) if optional => Ok(CowVal::owned(CelOptional::none())),
        (None, _) => {
            let text = text.downcast_ref::<CelString>().map(CelString::inner);
            Err(ExecutionError::function_error(function, text.unwrap_or_default()))
        }
        (Some(_), CowVal::Borrowed(start)) if !optional => {
            follow(*start, keys, &mut optional)
                .map(CowVal::Borrowed)
                .ok_or(ExecutionError::MissingArgumentOrTarget)
        }
        (Some(found), _) => {
            let copy = meter::copy(found)?;
            Ok(if optional {
                CowVal::owned(CelOptional::of(copy))
            } else {
                CowVal::Owned(copy)
            })
        }
    }
}

/// Sets `optional` if the way leads through one, which makes the result one too.
fn follow<'b, 'v>(
    start: &'b (dyn Val + 'v),
    keys: &[Box<dyn Val + '_>],
    optional: &mut bool,
) -> Option<&'b (dyn Val + 'v)> {
    let found = keys.iter().try_fold(start, |mut container, key| {
        if let BuiltinRef::Optional(wrapped) = container.as_builtin() {
            *optional = true;
            container = wrapped.inner()?;
        }
        let key = if let BuiltinRef::Optional(key) = key.as_builtin() {
            key.inner()?
        } else {
            &**key
        };
        if let (BuiltinRef::List(list), Some(at @ ..0)) =
            (container.as_builtin(), key.downcast_ref::<CelInt>().map(|at| *at.inner()))
        {
            return list
                .inner()
                .iter()
                .rev()
                .nth(usize::try_from(!at).ok()?)
                .map(|item| &**item);
        }
        match container.as_indexer()?.get(key) {
            Ok(CowVal::Borrowed(found)) => Some(found),
            _ => None,
        }
    });
    found.filter(|found| found.downcast_ref::<CelNull>().is_none())
}
