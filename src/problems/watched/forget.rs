//! Which objects in trouble are given up when not even the problems fit in the budget.

use std::collections::BTreeMap;

use super::Watched;
use super::watch::{Object, Report};
use crate::series::Key;

impl Watched {
    /// Frees memory by forgetting objects in trouble, but leaves them `least`. It keeps those
    /// with a name that many refer to, and their referrers, which make the largest problems.
    pub fn forget(&mut self, excess: usize, least: usize) {
        let taken: usize = self.watches.values().map(|watch| watch.trouble_bytes).sum();
        // A little more, so that this is not needed for every object.
        let margin = taken / 16;
        if taken < least + margin {
            return;
        }
        let mut bytes = (excess + margin).min(taken - least);
        let all = || {
            self.watches.iter().flat_map(|(watch, it)| {
                it.troubles.iter().map(move |(id, trouble)| (*watch, *id, trouble))
            })
        };
        let mut referrers: BTreeMap<&str, usize> = BTreeMap::new();
        for reference in all().flat_map(|(.., (_, trouble))| &trouble.references) {
            *referrers.entry(reference.key.name()).or_default() += 1;
        }
        let of = |key: &Key| referrers.get(key.name()).copied().unwrap_or(0);
        let mut order =
            Vec::from_iter(all().filter(|(.., (_, trouble))| !trouble.is_silent).map(
                |(watch, id, (key, trouble))| {
                    let size = trouble
                        .references
                        .iter()
                        .map(|it| of(&it.key))
                        .fold(of(key), usize::max);
                    ((size, of(key), trouble.class.gravity()), watch, id)
                },
            ));
        order.sort_unstable();
        for (_, watch, id) in order {
            let Some(watch) = self.watches.get_mut(&watch).filter(|_| bytes > 0) else {
                break;
            };
            let Some(object) = watch.objects.get(id.0) else { continue };
            self.sums.remove(watch);
            let removed = watch.troubles.remove(&id);
            let freed =
                removed.as_ref().map_or(0, |(key, trouble)| key.size() + trouble.bytes());
            watch.objects.set(id.0, Some(Object { report: Report::Forgotten, ..object }));
            watch.reported += usize::from(object.report == Report::None);
            watch.trouble_bytes -= freed;
            watch.forgotten += 1;
            bytes = bytes.saturating_sub(freed);
            self.sums.add(watch);
            let Some((key, _)) = removed else { continue };
            self.news.troubles.extend(watch.is_listed.then(|| (watch.kind.clone(), key)));
        }
    }
}
