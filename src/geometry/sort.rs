//! The sort for the bot's short lists. Each use of the standard sort adds about 10 KB to the wasm, and every global
//! reset pays for those bytes in CPU; each use of this one adds a few hundred.

use std::cmp::Ordering;

/// A stable insertion sort, for lists of up to a few hundred.
pub trait SortSmall<T> {
    fn sort_small_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn sort_small_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.sort_small_by(|a, b| key(a).cmp(&key(b)));
    }
}

impl<T> SortSmall<T> for [T] {
    fn sort_small_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        for next in 1..self.len() {
            if compare(&self[next - 1], &self[next]).is_gt() {
                let place = self[..next].partition_point(|sorted| compare(sorted, &self[next]).is_le());
                (place..next).rev().for_each(|index| self.swap(index, index + 1));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    proptest::proptest! {
        #[test]
        fn it_agrees_with_the_standard_stable_sort(mut pairs: Vec<(u8, u8)>) {
            let mut expected = pairs.clone();
            expected.sort_by_key(|pair| pair.0 / 16);
            pairs.sort_small_by_key(|pair| pair.0 / 16);
            assert_eq!(pairs, expected);
        }
    }
}
