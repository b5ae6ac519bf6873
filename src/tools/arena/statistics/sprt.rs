//! The sequential probability ratio test, which stops a match as soon as its answer is known.
//!
//! This is the generalised test on pairs: each hypothesis is represented by the distribution of
//! pair scores that explains the results best among those with its Elo difference.

use std::str::FromStr;

use super::{PAIR_SCORES, score_of};

/// The count given to a kind of pair that has not occurred, so that every hypothesis can be fitted.
const UNSEEN_COUNT: f64 = 1e-3;
const LARGEST_ELO: f64 = 1000.0;
const DEFAULT_ERROR_RATE: f64 = 0.05;

/// The hypothesis that a test has accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    H0,
    H1,
}

/// A test of H0, that the Elo difference is `elo0`, against H1, that it is `elo1`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sprt {
    pub(crate) elo0: f64,
    pub(crate) elo1: f64,
    /// The chance of accepting H1 when H0 is true.
    pub(crate) alpha: f64,
    /// The chance of accepting H0 when H1 is true.
    pub(crate) beta: f64,
}

/// Reads `ELO0,ELO1` or `ELO0,ELO1,ALPHA,BETA`.
impl FromStr for Sprt {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Sprt, Self::Err> {
        let numbers: Result<Vec<f64>, _> = text.split(',').map(|n| n.trim().parse()).collect();
        let [elo0, elo1, alpha, beta] = match numbers.as_deref() {
            Ok(&[elo0, elo1]) => [elo0, elo1, DEFAULT_ERROR_RATE, DEFAULT_ERROR_RATE],
            Ok(&[elo0, elo1, alpha, beta]) => [elo0, elo1, alpha, beta],
            _ => return Err("expected ELO0,ELO1 or ELO0,ELO1,ALPHA,BETA, such as 0,20"),
        };
        if !(-LARGEST_ELO <= elo0 && elo0 < elo1 && elo1 <= LARGEST_ELO) {
            return Err("ELO0 must be less than ELO1, and both from -1000 to 1000");
        }
        if ![alpha, beta].iter().all(|rate| (1e-9..0.5).contains(rate)) {
            return Err("ALPHA and BETA must be above 0 and below 0.5");
        }
        Ok(Sprt { elo0, elo1, alpha, beta })
    }
}

impl Sprt {
    /// The log-likelihood ratios at which H0 and H1 are accepted.
    pub(crate) fn bounds(&self) -> [f64; 2] {
        [self.beta / (1.0 - self.alpha), (1.0 - self.beta) / self.alpha].map(f64::ln)
    }

    /// The log-likelihood ratio of H1 to H0.
    fn llr(&self, pairs: [u64; 5]) -> f64 {
        let fit = |elo| log_likelihood(pairs, score_of(elo));
        fit(self.elo1) - fit(self.elo0)
    }
}

/// The log-likelihood of `pairs` under the likeliest distribution whose mean is `score`, less a
/// term that does not depend on `score`.
///
/// That distribution divides each observed frequency by `1 + tilt * (pair score - score)`, for the
/// one tilt that gives the right mean.
fn log_likelihood(pairs: [u64; 5], score: f64) -> f64 {
    let kinds = || pairs.iter().zip(PAIR_SCORES).map(|(&count, own)| (count as f64, own - score));
    let (mut low, mut high) = (-1.0 / (1.0 - score), 1.0 / score);
    for _ in 0..50 {
        let tilt = f64::midpoint(low, high);
        let excess: f64 =
            kinds().map(|(count, gap)| count.max(UNSEEN_COUNT) * gap / (1.0 + tilt * gap)).sum();
        *(if excess > 0.0 { &mut low } else { &mut high }) = tilt;
    }
    let tilt = f64::midpoint(low, high);
    let seen = kinds().filter(|&(count, _)| count > 0.0);
    seen.map(|(count, gap)| -count * (tilt * gap).ln_1p()).sum()
}

/// A test under way, or finished.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SprtState {
    pub(crate) test: Sprt,
    pub(crate) llr: f64,
}

impl SprtState {
    pub(crate) fn new(test: Sprt) -> SprtState {
        SprtState { test, llr: 0.0 }
    }

    /// Takes in the pairs so far. A verdict is final: games that were under way do not undo it.
    pub(crate) fn update(&mut self, pairs: [u64; 5]) {
        if self.verdict().is_none() {
            self.llr = self.test.llr(pairs);
        }
    }

    pub(crate) fn verdict(&self) -> Option<Verdict> {
        match self.test.bounds() {
            [lower, _] if self.llr <= lower => Some(Verdict::H0),
            [_, upper] if self.llr >= upper => Some(Verdict::H1),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn test(text: &str) -> Sprt {
        text.parse().unwrap()
    }

    /// Runs a test on the pairs that `next_pair` deals; returns the verdict and the pairs needed.
    fn run(test: Sprt, mut next_pair: impl FnMut() -> usize) -> (Verdict, u64) {
        let (mut state, mut pairs) = (SprtState::new(test), [0; 5]);
        for played in 1..100_000 {
            pairs[next_pair()] += 1;
            state.update(pairs);
            assert!(state.llr.is_finite(), "{pairs:?}");
            if let Some(verdict) = state.verdict() {
                return (verdict, played);
            }
        }
        panic!("no verdict on {pairs:?}");
    }

    /// The ratios are those that fastchess gives for the same counts under its logistic model.
    #[test]
    fn the_ratio_matches_worked_examples() {
        for (bounds, pairs, llr) in [
            ("0.5,2.5", [223, 9863, 21279, 10037, 246], -3.07),
            ("0,2", [871, 26175, 55983, 26678, 821], -4.98),
        ] {
            let found = test(bounds).llr(pairs);
            assert!((found - llr).abs() < 0.01, "{found}");
        }
        assert!((test("0,5").bounds()[1] - 19f64.ln()).abs() < 1e-12);
    }

    /// With only two kinds of pair the test is Wald's for a coin.
    #[test]
    fn wins_and_losses_alone_give_the_binomial_ratio() {
        let chance = score_of(50.0);
        let binomial = 60.0 * (2.0 * chance).ln() + 40.0 * (2.0 * (1.0 - chance)).ln();
        assert!((test("0,50").llr([40, 0, 0, 0, 60]) - binomial).abs() < 1e-3);
    }

    #[test]
    fn one_sided_results_reach_a_verdict() {
        assert_eq!(run(test("0,100"), || 4), (Verdict::H1, 12));
        assert_eq!(run(test("0,100"), || 0), (Verdict::H0, 9));
        assert_eq!(run(test("0,100"), || 2).0, Verdict::H0);
        assert_eq!(run(test("-1000,1000"), || 3).0, Verdict::H1);
        assert_eq!(test("0,5").llr([0; 5]), 0.0);
        assert!(test("0,5").llr([0, 0, 1, 0, 0]).abs() < 0.1);
    }

    #[test]
    fn simulated_error_rates_are_near_the_stated_ones() {
        const RUNS: usize = 1000;
        const DRAWS: f64 = 0.06;
        let test = test("0,60,0.05,0.1");
        let mut random = fastrand::Rng::with_seed(1);
        for (elo, mistake, stated) in
            [(test.elo0, Verdict::H1, test.alpha), (test.elo1, Verdict::H0, test.beta)]
        {
            let mut pair = || {
                // The opening favours one colour, which ties the two games together.
                let bias = (random.f64() - 0.5) * 0.5;
                let game = |edge: f64| match random.f64() - score_of(elo) - edge {
                    luck if luck < -DRAWS / 2.0 => 2,
                    luck => usize::from(luck < DRAWS / 2.0),
                };
                [bias, -bias].map(game).iter().sum()
            };
            let mistakes = (0..RUNS).filter(|_| run(test, &mut pair).0 == mistake).count();
            let rate = mistakes as f64 / RUNS as f64;
            println!("at {elo} Elo: {rate} wrong, {stated} stated");
            assert!((0.6 * stated..1.25 * stated).contains(&rate), "{rate} for {stated}");
        }
    }

    #[test]
    fn senseless_tests_are_refused() {
        for text in ["", "5", "5,0", "0,nan", "0,inf", "0,5,0.05", "0,5,0,0.05", "0,5,0.5,0.05"] {
            assert!(text.parse::<Sprt>().is_err(), "{text}");
        }
    }
}
