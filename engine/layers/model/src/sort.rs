//! One stable sort for every type.
//!
//! Each use of a standard sort compiles its own copy, which adds a kilobyte to the page's download. These methods
//! share one copy, which sorts positions.

use std::cmp::Ordering;

pub trait SharedSort<T> {
    fn shared_sort_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn shared_sort_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.shared_sort_by(|one, other| key(one).cmp(&key(other)));
    }

    fn shared_sort(&mut self)
    where
        T: Ord,
    {
        self.shared_sort_by(T::cmp);
    }
}

impl<T> SharedSort<T> for [T] {
    fn shared_sort_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        let swaps = swaps_that_sort(self.len(), &|one, other| match (self.get(one), self.get(other)) {
            (Some(one), Some(other)) => compare(one, other),
            _ => Ordering::Equal,
        });
        for (position, source) in swaps.into_iter().enumerate() {
            self.swap(position, source);
        }
    }
}

/// For each position in turn, the one to swap it with.
#[inline(never)]
fn swaps_that_sort(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources: Vec<usize> = (0..count).collect();
    sources.sort_by(|&one, &other| compare(one, other));
    let mut swaps = Vec::with_capacity(count);
    for mut source in sources {
        // An earlier swap has moved the item on.
        while let Some(&moved_to) = swaps.get(source) {
            source = moved_to;
        }
        swaps.push(source);
    }
    swaps
}

#[cfg(test)]
mod tests {
    use super::SharedSort;

    proptest::proptest! {
        #[test]
        fn orders_as_the_stable_sort_does(mut items: Vec<(u8, u16)>) {
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0 % 8);
            items.shared_sort_by_key(|item| item.0 % 8);
            assert_eq!(items, expected);
        }
    }
}
