//! Results from one engine's side, and the Elo difference that they show.

use std::iter::Sum;

use super::{PAIR_SCORES, Z_95, elo_of};

/// A game's result for one side; the number is in half points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Points {
    Loss = 0,
    Draw = 1,
    Win = 2,
}

impl Points {
    pub(crate) const fn for_opponent(self) -> Points {
        match self {
            Points::Loss => Points::Win,
            Points::Draw => Points::Draw,
            Points::Win => Points::Loss,
        }
    }
}

/// One engine's results against one opponent, or against several.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct MatchScore {
    pub(crate) wins: u64,
    pub(crate) draws: u64,
    pub(crate) losses: u64,
    /// The pairs that scored 0, ½, 1, 1½ and 2 points.
    pub(crate) pairs: [u64; 5],
    played_out: u64,
    discs: i64,
}

impl MatchScore {
    /// Counts a game; `discs` is its final score, if it was played to the end.
    pub(crate) fn add_game(&mut self, points: Points, discs: Option<i32>) {
        *match points {
            Points::Loss => &mut self.losses,
            Points::Draw => &mut self.draws,
            Points::Win => &mut self.wins,
        } += 1;
        self.played_out += u64::from(discs.is_some());
        self.discs += i64::from(discs.unwrap_or(0));
    }

    /// Notes that two games, both counted already, had the same opening.
    pub(crate) fn add_pair(&mut self, first: Points, second: Points) {
        self.pairs[first as usize + second as usize] += 1;
    }

    pub(crate) fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    pub(crate) fn points(&self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    /// The share of the points, from 0 to 1.
    pub(crate) fn score(&self) -> Option<f64> {
        (self.games() > 0).then(|| self.points() / self.games() as f64)
    }

    /// The mean final score of the games that were played to the end.
    pub(crate) fn mean_discs(&self) -> Option<f64> {
        (self.played_out > 0).then(|| self.discs as f64 / self.played_out as f64)
    }

    pub(crate) fn elo(&self) -> Option<f64> {
        Some(self.finite_elo(self.score()?))
    }

    /// Half the width of the 95% interval around [`MatchScore::elo`]; unknown until pairs differ.
    pub(crate) fn elo_error(&self) -> Option<f64> {
        if self.pairs.iter().filter(|&&count| count > 0).count() < 2 {
            return None;
        }
        let total = self.pairs.iter().sum::<u64>() as f64;
        let mean_of = |value: &dyn Fn(f64) -> f64| {
            let weighted = self.pairs.iter().zip(PAIR_SCORES);
            weighted.map(|(&count, score)| count as f64 * value(score)).sum::<f64>() / total
        };
        let mean = mean_of(&|score| score);
        let reach = Z_95 * (mean_of(&|score| (score - mean).powi(2)) / total).sqrt();
        Some((self.finite_elo(mean + reach) - self.finite_elo(mean - reach)) / 2.0)
    }

    /// A clean sweep has no finite rating, so a score stays a quarter point away from one.
    fn finite_elo(&self, score: f64) -> f64 {
        let least = 0.25 / self.games().max(1) as f64;
        elo_of(score.clamp(least, 1.0 - least))
    }
}

impl<'a> Sum<&'a MatchScore> for MatchScore {
    fn sum<I: Iterator<Item = &'a MatchScore>>(tallies: I) -> MatchScore {
        tallies.fold(MatchScore::default(), |sum, tally| MatchScore {
            wins: sum.wins + tally.wins,
            draws: sum.draws + tally.draws,
            losses: sum.losses + tally.losses,
            pairs: std::array::from_fn(|kind| sum.pairs[kind] + tally.pairs[kind]),
            played_out: sum.played_out + tally.played_out,
            discs: sum.discs + tally.discs,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Points::*;
    use super::*;

    fn of_pairs(pairs: &[(usize, Points, Points)]) -> MatchScore {
        let mut tally = MatchScore::default();
        for &(count, first, second) in pairs {
            for _ in 0..count {
                tally.add_game(first, None);
                tally.add_game(second, None);
                tally.add_pair(first, second);
            }
        }
        tally
    }

    /// The mean is 0.6 and the variance 0.09, so the interval is 0.6 ± 1.96 × 0.03, which is from
    /// 28.69 to 114.31 Elo.
    #[test]
    fn elo_and_its_error_match_a_worked_example() {
        let tally = of_pairs(&[
            (10, Loss, Loss),
            (5, Loss, Draw),
            (45, Win, Loss),
            (15, Win, Draw),
            (25, Win, Win),
        ]);
        assert_eq!((tally.pairs, tally.score()), ([10, 5, 45, 15, 25], Some(0.6)));
        assert!((tally.elo().unwrap() - 70.44).abs() < 0.01);
        assert!((tally.elo_error().unwrap() - 42.81).abs() < 0.01, "{:?}", tally.elo_error());
    }

    #[test]
    fn one_sided_results_stay_finite() {
        let sweep = of_pairs(&[(10, Win, Win)]).elo().unwrap();
        assert!((sweep - 759.05).abs() < 0.01, "{sweep}");
        assert!((of_pairs(&[(10, Loss, Loss)]).elo().unwrap() + sweep).abs() < 1e-6);
        for level in [of_pairs(&[(10, Draw, Draw)]), of_pairs(&[(1, Win, Loss)])] {
            assert_eq!((level.elo(), level.elo_error()), (Some(0.0), None));
        }
        assert!(of_pairs(&[(1, Win, Win), (1, Loss, Loss)]).elo_error().unwrap().is_finite());
        assert_eq!(MatchScore::default().elo(), None);
    }

    #[test]
    fn the_mean_score_leaves_out_unfinished_games() {
        let mut tally = MatchScore::default();
        tally.add_game(Win, None);
        assert_eq!(tally.mean_discs(), None);
        tally.add_game(Win, Some(10));
        tally.add_game(Loss, Some(-4));
        assert_eq!(tally.mean_discs(), Some(3.0));
    }
}
