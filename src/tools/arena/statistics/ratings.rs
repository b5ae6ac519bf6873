//! A rating list: the Bradley-Terry model, fitted to every result at once. A draw is half a win.

use std::f64::consts::LN_10;

use super::{MatchScore, Z_95};

/// The model's own unit is the natural logarithm of the odds.
const ELO_A_UNIT: f64 = 400.0 / LN_10;
/// The prior is a normal distribution this wide. It weighs as much as an eighth of an even game,
/// and keeps the rating of a player without a loss finite.
const PRIOR_ELO: f64 = 1000.0;
const PRIOR_WEIGHT: f64 = (ELO_A_UNIT / PRIOR_ELO) * (ELO_A_UNIT / PRIOR_ELO);
/// The fit ends once no rating moves by more than this.
const SETTLED_ELO: f64 = 1e-4;
const MOST_SWEEPS: u32 = 10_000;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Rating {
    /// The mean of a group is zero.
    pub(crate) elo: f64,
    /// About half the width of the 95% interval.
    pub(crate) error: f64,
    /// Ratings compare only within a group: players whom a chain of games links. From 0.
    pub(crate) group: usize,
}

/// `results` has each player's tally against each of its opponents.
pub(crate) fn fit_ratings(results: &[Vec<(usize, &MatchScore)>]) -> Vec<Rating> {
    let mut ratings = vec![Rating { elo: 0.0, error: 0.0, group: 0 }; results.len()];
    // A player's odds against a rating of zero.
    let mut odds = vec![1.0_f64; results.len()];
    for (group, members) in groups(results).into_iter().enumerate() {
        // A player is a part of the mean that it is measured from.
        let others = (members.len() - 1).max(1) as f64 / members.len() as f64;
        for _ in 0..MOST_SWEEPS {
            // Newton's method, one player at a time.
            let mut largest_step = 0.0_f64;
            for &player in &members {
                let (mut surplus, mut weight) = (-PRIOR_WEIGHT * odds[player].ln(), PRIOR_WEIGHT);
                for &(opponent, tally) in &results[player] {
                    let chance = odds[player] / (odds[player] + odds[opponent]);
                    surplus += tally.points() - tally.games() as f64 * chance;
                    weight += tally.games() as f64 * chance * (1.0 - chance);
                }
                let step = (surplus / weight).clamp(-1.0, 1.0);
                odds[player] *= step.exp();
                largest_step = largest_step.max(step.abs());
                ratings[player].error = Z_95 * ELO_A_UNIT * others / weight.sqrt();
            }
            let mean = members.iter().map(|&it| odds[it].ln()).sum::<f64>() / members.len() as f64;
            members.iter().for_each(|&player| odds[player] /= mean.exp());
            if largest_step * ELO_A_UNIT < SETTLED_ELO {
                break;
            }
        }
        for player in members {
            ratings[player] =
                Rating { elo: ELO_A_UNIT * odds[player].ln(), group, ..ratings[player] };
        }
    }
    ratings
}

/// The largest first.
fn groups(results: &[Vec<(usize, &MatchScore)>]) -> Vec<Vec<usize>> {
    let (mut groups, mut is_placed) = (Vec::new(), vec![false; results.len()]);
    for first in 0..results.len() {
        let (mut members, mut waiting) = (Vec::new(), vec![first]);
        while let Some(player) = waiting.pop() {
            if !std::mem::replace(&mut is_placed[player], true) {
                members.push(player);
                waiting.extend(results[player].iter().map(|&(opponent, _)| opponent));
            }
        }
        groups.extend((!members.is_empty()).then_some(members));
    }
    groups.sort_by_key(|members| std::cmp::Reverse(members.len()));
    groups
}

#[cfg(test)]
mod tests {
    use super::super::score_of;
    use super::*;

    /// Each pairing gives both players' numbers and wins.
    fn fit(players: usize, pairings: &[(usize, usize, u64, u64)]) -> Vec<Rating> {
        let tally = |wins, losses| {
            let mut tally = MatchScore::default();
            (tally.wins, tally.losses) = (wins, losses);
            tally
        };
        let tallies =
            Vec::from_iter(pairings.iter().map(|it| [tally(it.2, it.3), tally(it.3, it.2)]));
        let mut results = vec![Vec::new(); players];
        for (&(one, other, ..), [own, reverse]) in pairings.iter().zip(&tallies) {
            results[one].push((other, own));
            results[other].push((one, reverse));
        }
        fit_ratings(&results)
    }

    #[test]
    fn a_chain_of_matches_gives_back_the_ratings_that_made_it() {
        let truth = [-300.0, -100.0, 50.0, 350.0];
        let pairing = |one: usize| {
            let wins = (100_000.0 * score_of(truth[one] - truth[one + 1])) as u64;
            (one, one + 1, wins, 100_000 - wins)
        };
        for (rating, truth) in fit(4, &[0, 1, 2].map(pairing)).iter().zip(truth) {
            assert!((rating.elo - truth).abs() < 0.1, "{rating:?}");
        }
    }

    #[test]
    fn the_intervals_cover_the_truth_as_often_as_they_say() {
        let (truth, mut random) = ([-90.0, -20.0, 10.0, 100.0], fastrand::Rng::with_seed(1));
        let mut covered = 0;
        for _ in 0..500 {
            let pairings = [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)].map(|(one, other)| {
                let chance = score_of(truth[one] - truth[other]);
                let wins = (0..50).filter(|_| random.f64() < chance).count() as u64;
                (one, other, wins, 50 - wins)
            });
            let ratings = fit(4, &pairings).into_iter().zip(truth);
            covered += ratings.filter(|(it, truth)| (it.elo - truth).abs() < it.error).count();
        }
        assert!((1860..1940).contains(&covered), "{covered} of 2000");
    }

    #[test]
    fn a_clean_sweep_is_finite_and_strangers_are_in_different_groups() {
        let ratings = fit(6, &[(0, 1, 10, 0), (2, 3, 1, 1), (3, 4, 1, 1)]);
        assert!((300.0..1000.0).contains(&ratings[0].elo), "{ratings:?}");
        assert_eq!(Vec::from_iter(ratings.iter().map(|it| it.group)), [1, 1, 0, 0, 0, 2]);
    }
}
