//! One item's result, and the sum of the results.

use serde::{Deserialize, Serialize};

use crate::cli::failure::{Failure, Outcome};
use crate::cli::input::InputError;

/// A page of this many reviews is 20 MB, which a browser still opens at once.
pub(crate) const MOST_ATTACHMENTS: usize = 1000;

/// All that one item adds to the output. A journal stores it.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Piece {
    pub(crate) text: String,
    /// Its share of a web page.
    pub(crate) attachment: Option<String>,
    pub(crate) nodes: u64,
    pub(crate) seconds: f64,
    /// Whether it agrees with the input's answers, if there are any.
    pub(crate) agrees: Option<bool>,
    /// An error for standard error, which makes the exit status 1.
    pub(crate) complaint: Option<String>,
}

impl Piece {
    /// For an item that was read, but that the task can do nothing with.
    pub(crate) fn refusal(error: InputError) -> Piece {
        Piece { complaint: Some(error.to_string()), ..Piece::default() }
    }

    pub(super) fn is_refusal(&self) -> bool {
        self.text.is_empty()
    }
}

#[derive(Default)]
pub(crate) struct Totals {
    pub(crate) items: u64,
    pub(crate) nodes: u64,
    pub(crate) seconds: f64,
    pub(crate) checked: u64,
    pub(crate) agreed: u64,
    /// The first [`MOST_ATTACHMENTS`], and one more if any were left out.
    pub(super) attachments: Vec<String>,
    has_results: bool,
    has_refusals: bool,
}

impl Totals {
    /// Also reports the piece's complaint.
    pub(super) fn add(&mut self, piece: Piece) {
        self.items += 1;
        self.has_results |= !piece.is_refusal();
        self.has_refusals |= piece.is_refusal();
        self.nodes += piece.nodes;
        self.seconds += piece.seconds;
        self.checked += u64::from(piece.agrees.is_some());
        self.agreed += u64::from(piece.agrees == Some(true));
        if self.attachments.len() <= MOST_ATTACHMENTS {
            self.attachments.extend(piece.attachment);
        }
        if let Some(complaint) = piece.complaint {
            Failure::Refused(complaint).report();
        }
    }

    /// Reports an item that could not be read.
    pub(super) fn refuse(&mut self, error: InputError) {
        self.has_refusals = true;
        error.report();
    }

    pub(super) fn has_refusals(&self) -> bool {
        self.has_refusals
    }

    pub(super) fn all_refused(&self) -> bool {
        self.has_refusals && !self.has_results
    }

    /// Fails if an item was refused or an answer disagreed.
    pub(super) fn verdict(&self) -> Outcome {
        if self.has_refusals || self.agreed < self.checked {
            Err(Failure::Reported)
        } else {
            Ok(())
        }
    }
}
