//! One item's result as it is printed, and the sum of the results.

use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::record::Loss;
use crate::search::seconds;
use crate::tools::output::review::{Page, Players, Share};
use crate::tools::output::searched::Sums;
use crate::tools::output::{Format, Record, Style};

/// All that one item adds to the output. A journal stores it.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Piece {
    pub(super) text: String,
    /// Its share of a web page.
    attachment: Option<String>,
    rules: Option<String>,
    nodes: u64,
    seconds: f64,
    /// Whether it agrees with the input's answers, if there are any.
    agrees: Option<bool>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    shares: Vec<Share>,
    /// An error for standard error, which makes the exit status 1.
    pub(super) complaint: Option<String>,
    /// Whether an interrupt came before its end. It then holds the best so far, or nothing.
    #[serde(skip)]
    pub(super) is_cut_short: bool,
    /// What an annotated game lacks of its record.
    #[serde(skip)]
    loss: Loss,
}

impl Piece {
    pub(super) fn of(record: &Record, style: &Style, has_page: bool) -> Result<Piece, String> {
        let rules = record.rules();
        let piece = Piece { text: style.text(record)?, rules, ..Piece::default() };
        Ok(match record {
            Record::Searched(it) => {
                let (nodes, seconds) = (it.report.nodes, seconds(it.report.elapsed));
                Piece { nodes, seconds, agrees: it.agrees, ..piece }
            }
            Record::Reviewed(reviewed) => {
                let attachment = has_page.then(|| json!(record).to_string());
                let loss = match style.format {
                    Format::Annotated(format) => reviewed.loss_in(format).clone(),
                    _ => Loss::default(),
                };
                Piece { attachment, shares: reviewed.shares(), loss, ..piece }
            }
            Record::Refused(refused) => piece.with_complaint(Some(refused.error.clone())),
        })
    }

    pub(super) fn with_complaint(self, complaint: Option<String>) -> Piece {
        Piece { complaint, ..self }
    }

    pub(super) fn cut_short(self) -> Piece {
        Piece { is_cut_short: true, ..self }
    }

    pub(super) fn refusal(cause: String) -> Piece {
        Piece::default().with_complaint(Some(cause))
    }

    /// The other complaint is a disagreement.
    fn is_refusal(&self) -> bool {
        self.complaint.is_some() && self.agrees.is_none()
    }
}

#[derive(Default)]
pub(super) struct Totals {
    pub(super) sums: Sums,
    pub(super) players: Players,
    pub(super) page: Page,
    pub(super) loss: Loss,
    pub(super) has_results: bool,
    pub(super) has_refusals: bool,
    pub(super) has_complaints: bool,
}

impl Totals {
    pub(super) fn footer(&self, style: &Style) -> String {
        style.footer(&self.sums, &self.players)
    }

    pub(super) fn add(&mut self, piece: Piece) {
        self.has_complaints |= piece.complaint.is_some();
        self.loss.join(&piece.loss);
        self.has_refusals |= piece.is_refusal();
        self.has_results |= !piece.text.is_empty() || !piece.is_refusal();
        if !piece.is_refusal() {
            self.sums.add(piece.nodes, piece.seconds, piece.agrees);
            self.sums.rules.extend(piece.rules);
            self.players.add_game(piece.shares);
            piece.attachment.into_iter().for_each(|game| self.page.add(game));
        }
    }
}
