//! Orders objects so that causes come before their effects, and keeps each cycle together.
//!
//! This is Tarjan's search for strongly connected components, with a stack of its own, since
//! a chain may be any length.

use std::collections::HashMap;

use super::id::Id;

/// The components of the graph that `objects` span. Each comes after all that it depends
/// on. `causes` may name other objects too, which are passed over.
pub fn components<'g>(objects: &[Id], causes: impl Fn(Id) -> &'g [Id]) -> Vec<Vec<Id>> {
    const UNSEEN: usize = 0;
    const DONE: usize = usize::MAX;
    // For an object on `open`, one more than the least place there that it reaches.
    let mut lowest: HashMap<Id, usize> = objects.iter().map(|id| (*id, UNSEEN)).collect();
    let (mut open, mut done) = (Vec::new(), Vec::new());
    // The way from the start: each object, its place on `open`, and the causes yet to be tried.
    let mut path: Vec<(Id, usize, &[Id])> = Vec::new();
    for start in objects {
        let mut next = Some(*start);
        loop {
            if let Some(id) = next.take() {
                match lowest.get(&id).copied() {
                    Some(UNSEEN) => {
                        path.push((id, open.len(), causes(id)));
                        open.push(id);
                        lowest.insert(id, open.len());
                    }
                    Some(reached) => lower(&mut lowest, &path, reached),
                    None => {}
                }
            }
            let Some((id, place, untried)) = path.last_mut() else { break };
            next = untried.split_off_first().copied();
            if next.is_none() {
                let (place, reached) = (*place, lowest[id]);
                path.pop();
                if reached == place + 1 {
                    let component = open.split_off(place);
                    lowest.extend(component.iter().map(|member| (*member, DONE)));
                    done.push(component);
                } else {
                    lower(&mut lowest, &path, reached);
                }
            }
        }
    }
    done
}

/// Notes what the object at the end of the path reaches.
fn lower(lowest: &mut HashMap<Id, usize>, path: &[(Id, usize, &[Id])], reached: usize) {
    if let Some(own) = path.last().and_then(|(id, ..)| lowest.get_mut(id)) {
        *own = reached.min(*own);
    }
}
