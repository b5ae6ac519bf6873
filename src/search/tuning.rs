//! The numbers of the search that matches decide; `bench/tune.rs` tunes them by SPSA.
//!
//! They are constants, unless the crate is built with the feature `tune`. Then the environment
//! variable `OUTFLANK_TUNING` can change them, as in `PROBCUT_MARGIN=120,STATIC_DEPTH=3`.

#[cfg(feature = "tune")]
use std::sync::atomic::{AtomicI32, Ordering};

pub(crate) struct Tunable {
    #[cfg(not(feature = "tune"))]
    value: i32,
    #[cfg(feature = "tune")]
    value: AtomicI32,
}

impl Tunable {
    #[inline(always)]
    pub(super) fn get(&self) -> i32 {
        #[cfg(feature = "tune")]
        return self.value.load(Ordering::Relaxed);
        #[cfg(not(feature = "tune"))]
        self.value
    }

    /// For a number of plies, squares or moves.
    #[inline(always)]
    pub(super) fn count(&self) -> u32 {
        self.get() as u32
    }

    /// For a percentage.
    pub(super) fn share(&self) -> f64 {
        f64::from(self.get()) / 100.0
    }
}

/// A tunable number as the tuner sees it.
#[cfg(feature = "tune")]
pub struct Parameter {
    /// Its name in `OUTFLANK_TUNING`.
    pub name: &'static str,
    /// Its value in a plain build.
    pub default: i32,
    /// The values that it may take.
    pub range: std::ops::RangeInclusive<i32>,
    tunable: &'static Tunable,
}

/// Applies `OUTFLANK_TUNING`; the error is the item that was refused.
#[cfg(feature = "tune")]
pub(crate) fn apply() -> Result<(), String> {
    let list = std::env::var("OUTFLANK_TUNING").unwrap_or_default();
    list.split(',').filter(|item| !item.is_empty()).try_for_each(|item| {
        let (name, value) = item.split_once('=').ok_or(item)?;
        let parameter = PARAMETERS.iter().find(|parameter| parameter.name == name).ok_or(item)?;
        let value = value.parse().ok().filter(|value| parameter.range.contains(value));
        parameter.tunable.value.store(value.ok_or(item)?, Ordering::Relaxed);
        Ok(())
    })
}

macro_rules! tunables {
    ($($(#[$doc:meta])* $name:ident = $value:literal in $range:expr;)*) => {
        $(
            $(#[$doc])*
            #[cfg(not(feature = "tune"))]
            pub(super) const $name: Tunable = Tunable { value: $value };
            #[cfg(feature = "tune")]
            pub(super) static $name: Tunable = Tunable { value: AtomicI32::new($value) };
        )*

        /// Every tunable number.
        #[cfg(feature = "tune")]
        pub static PARAMETERS: &[Parameter] = &[
            $(Parameter { name: stringify!($name), default: $value, range: $range, tunable: &$name }),*
        ];
    };
}

tunables! {
    /// ProbCut's margin for the evaluation near the leaves, in percent of a standard deviation.
    STATIC_MARGIN = 175 in 80..=340;
    /// The same at a frontier node.
    FRONTIER_MARGIN = 140 in 80..=340;
    /// The margins for a cutoff, in percent of those for failing low.
    HIGH_MARGINS = 70 in 40..=130;
    /// The same where a shallow search would be the next step, and so a rash cut saves less.
    UNCHECKED_MARGIN = 270 in 150..=500;
    /// The margin for that shallow search,
    PROBCUT_MARGIN = 130 in 60..=300;
    /// and what each ten plies add to it: a wrong cut costs more in a long search, and saves less.
    PROBCUT_GROWTH = 25 in 0..=80;
    /// The shallow search is tried once the evaluation has come this many percent of its margin.
    PROBCUT_GATE = 85 in 0..=130;
    /// The depth of the shallow search, in percent of the full depth.
    PROBCUT_DEPTH = 44 in 25..=60;
    /// The deepest search that the evaluation alone may stand in for.
    STATIC_DEPTH = 6 in 3..=12;
    /// Late move reductions take off this many hundredths of a ply for each doubling of the depth,
    REDUCTION_BASE = 12 in -20..=100;
    /// this many more for each doubling of the move's rank,
    REDUCTION_BY_RANK = 10 in 0..=50;
    /// and this many more for each ten discs by which its evaluation falls short.
    REDUCTION_BY_DEFICIT = 160 in 0..=260;
    /// The reductions on the principal variation, in percent of those elsewhere.
    PV_REDUCTION = 85 in 0..=100;
    /// Shallower searches cost less than a look at the shared table.
    TABLE_DEPTH = 2 in 2..=5;
    /// Late move pruning: the moves that a frontier node tries if its evaluation fails.
    FRONTIER_MOVES = 5 in 2..=8;
    /// The percentage of a frontier node's score that is its own evaluation.
    FRONTIER_SMOOTHING = 42 in 0..=70;
    /// The same a few plies higher, if divided by the depth.
    SMOOTHING = 32 in 0..=80;
    /// A move whose evaluation leads by this many hundredths is tried before the rest are evaluated.
    PROMISING_LEAD = 30 in -200..=600;
    /// What a disc of a move's estimated score counts in the order, against its other features.
    COST_OF_DISC = 50 in 10..=120;
    /// Searches deeper than this order their moves by a search, of a ply for each three more.
    ORDERING_START = 15 in 4..=30;
    /// An iteration first looks this many hundredths to either side of the last score.
    ASPIRATION_WIDTH = 110 in 30..=300;
    /// A search of this depth solves a position instead, if the solver's cheap tiers take it.
    HANDOVER_DEPTH = 4 in 2..=8;
    /// The solver's ProbCut searches a ply for this many empty squares,
    SOLVER_PROBCUT_SQUARES = 4 in 3..=8;
    /// once the evaluation has come this many percent of its margin.
    SOLVER_PROBCUT_GATE = 20 in 0..=100;
    /// Play goes over to solving once the depth is within this many plies of the end.
    SOLVING_GAP = 4 in 1..=12;
    /// A selective solve of this many empty squares takes about a tenth of a second.
    REFERENCE_EMPTIES = 22 in 18..=32;
    /// What the moves from there on take together, in percent of a midgame move's time.
    SOLVING_SHARE = 190 in 100..=700;
    /// An opening move gets this percentage of the time of a move just before solving starts.
    OPENING_SHARE = 82 in 20..=150;
    /// No iteration starts after this percentage of a move's share of the clock,
    USUAL_TIME = 63 in 30..=100;
    /// which grows by this percentage of itself when the best move has just changed.
    DOUBT_TIME = 140 in 0..=250;
}
