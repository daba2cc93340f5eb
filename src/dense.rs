//! A map from hashes to small values, for what is kept of millions of healthy objects.
//!
//! An entry with a value of four bytes takes about 14, half of what it would in the
//! standard maps, and growing never copies more than one leaf.

/// A leaf is split at this many entries, and grows by that many at a time.
const MAX_LEAF: usize = 256;
const GROWTH: usize = 16;

/// The key is in halves, so that an entry needs no padding.
type Entry<V> = ([u32; 2], V);

pub struct DenseMap<V> {
    /// Each is sorted, is never empty, and follows the one before.
    leaves: Vec<Vec<Entry<V>>>,
    len: usize,
}

impl<V> Default for DenseMap<V> {
    fn default() -> Self {
        Self { leaves: Vec::new(), len: 0 }
    }
}

fn halves(key: u64) -> [u32; 2] {
    [(key >> 32) as u32, key as u32]
}

impl<V: Copy> DenseMap<V> {
    pub fn len(&self) -> usize {
        self.len
    }

    /// Roughly the memory that it takes.
    pub fn bytes(&self) -> usize {
        self.len * (size_of::<Entry<V>>() + 2)
    }

    /// The leaf that a key belongs in, and its place there.
    fn find(&self, key: u64) -> (usize, Result<usize, usize>) {
        let key = halves(key);
        let at = self.leaves.partition_point(|leaf| leaf[0].0 <= key).saturating_sub(1);
        (
            at,
            self.leaves
                .get(at)
                .map_or(Err(0), |leaf| leaf.binary_search_by_key(&key, |it| it.0)),
        )
    }

    pub fn get(&self, key: u64) -> Option<V> {
        let (leaf, place) = self.find(key);
        place.ok().map(|place| self.leaves[leaf][place].1)
    }

    /// Sets or removes a key's value, and returns the one before.
    pub fn set(&mut self, key: u64, value: Option<V>) -> Option<V> {
        match (self.find(key), value) {
            ((at, Ok(place)), Some(value)) => {
                Some(std::mem::replace(&mut self.leaves[at][place].1, value))
            }
            ((at, Ok(place)), None) => {
                let leaf = &mut self.leaves[at];
                let (_, old) = leaf.remove(place);
                leaf.shrink_to(leaf.len().next_multiple_of(GROWTH) + GROWTH);
                if leaf.is_empty() {
                    self.leaves.remove(at);
                }
                self.len -= 1;
                Some(old)
            }
            ((at, Err(place)), Some(value)) => {
                if self.leaves.is_empty() {
                    self.leaves = vec![Vec::new()];
                }
                let leaf = &mut self.leaves[at];
                leaf.reserve_exact(if leaf.len() == leaf.capacity() {
                    GROWTH
                } else {
                    0
                });
                leaf.insert(place, (halves(key), value));
                if leaf.len() == MAX_LEAF {
                    let upper = leaf.split_off(MAX_LEAF / 2);
                    leaf.shrink_to_fit();
                    self.leaves.insert(at + 1, upper);
                }
                self.len += 1;
                None
            }
            ((_, Err(_)), None) => None,
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (u64, V)> {
        self.leaves.iter().flatten().map(|([high, low], value)| {
            (u64::from(*high) << 32 | u64::from(*low), *value)
        })
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut V> {
        self.leaves.iter_mut().flatten().map(|(_, value)| value)
    }

    /// Removes the entries that are `unwanted`, with no memory taken on the way.
    pub fn remove_if(&mut self, mut unwanted: impl FnMut(u64, V) -> bool) {
        self.leaves.retain_mut(|leaf| {
            leaf.retain(|([high, low], value)| {
                !unwanted(u64::from(*high) << 32 | u64::from(*low), *value)
            });
            leaf.shrink_to(leaf.len() + GROWTH);
            !leaf.is_empty()
        });
        self.len = self.leaves.iter().map(Vec::len).sum();
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_holds_what_a_btree_would() {
        let (mut map, mut model) =
            (super::DenseMap::default(), std::collections::BTreeMap::new());
        let mut rng = fastrand::Rng::with_seed(1);
        for step in 0..40_000 {
            let key = rng.u64(..3000).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            let value = (rng.u32(..20_000) > step % 20_000).then_some(step);
            assert_eq!(map.get(key), model.get(&key).copied());
            let old = value
                .map(|value| model.insert(key, value))
                .unwrap_or_else(|| model.remove(&key));
            assert_eq!((map.set(key, value), map.len()), (old, model.len()));
            if step % 5000 == 4999 {
                map.remove_if(|key, _| key % 3 == 0);
                model.retain(|key, _| key % 3 != 0);
                assert!(map.iter().eq(model.clone()) && map.len() == model.len());
            }
        }
    }
}
