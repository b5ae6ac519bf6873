//! One of several equal shares of a job, for running it on many machines.

use std::fmt;
use std::str::FromStr;

/// Share K of N: items K, K+N, K+2N ... counted from 1. Dealing them out in turn keeps the shares
/// even when the hard items lie together, and needs no total.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shard {
    number: u32,
    count: u32,
}

impl Shard {
    pub(crate) const WHOLE: Shard = Shard { number: 1, count: 1 };

    /// Whether the item at `index`, counted from 0, is in this share.
    pub(crate) fn contains(self, index: u64) -> bool {
        index % u64::from(self.count) == u64::from(self.number - 1)
    }

    /// How many of `total` items are in this share.
    pub(crate) fn share_of(self, total: u64) -> u64 {
        total.saturating_sub((self.number - 1).into()).div_ceil(self.count.into())
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Shard, Self::Err> {
        text.split_once('/')
            .and_then(|(number, count)| {
                Some(Shard { number: number.parse().ok()?, count: count.parse().ok()? })
            })
            .filter(|shard| (1..=shard.count).contains(&shard.number))
            .ok_or("expected K/N with K from 1 to N, such as 2/8")
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

#[cfg(test)]
mod tests {
    use super::Shard;

    #[test]
    fn every_item_is_in_exactly_one_share() {
        let shards = ["1/3", "2/3", "3/3"].map(|text| text.parse::<Shard>().unwrap());
        let items = shards.map(|shard| (0..7).filter(|&i| shard.contains(i)).collect::<Vec<_>>());
        assert_eq!(items, [vec![0, 3, 6], vec![1, 4], vec![2, 5]]);
        assert_eq!(shards.map(|shard| shard.share_of(7)), [3, 2, 2]);
        assert_eq!(shards.map(|shard| shard.share_of(1)), [1, 0, 0]);
    }

    #[test]
    fn impossible_shares_are_refused() {
        for text in ["0/4", "5/4", "1/0", "0/0", "2", "a/b", "-1/4", "1/2/3", ""] {
            assert!(text.parse::<Shard>().is_err(), "{text}");
        }
    }
}
