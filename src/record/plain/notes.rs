//! Lines such as `Black: Ann` before or after a game, as Othello Sensei and Reversatile write them.

use crate::game::Color;
use crate::record::fields::{self, Field, Fields};
use crate::record::{Game, text};

/// Whether the line gives a detail of a game, and not the count of a side's discs on a board.
pub(super) fn is_name(line: &str) -> bool {
    fields::note(line).is_some_and(|(field, value)| {
        let key = line.split([':', '：']).next().unwrap_or("").trim();
        let is_colour = matches!(field, Field::Player(_)) && key.len() <= "black".len();
        !is_colour || !value.starts_with(|c: char| c.is_ascii_digit())
    })
}

/// Whether the line is one such as `Last move: e3`, whose squares are no game.
pub(super) fn is_remark(line: &str) -> bool {
    const KINDS: [&str; 7] =
        ["last", "previous", "best", "legal", "valid", "possible", "available"];
    let mut words = line.split([' ', ':']).filter(|word| !word.is_empty());
    let mut is_next = |among: &[&str]| {
        words.next().is_some_and(|word| among.iter().any(|it| word.eq_ignore_ascii_case(it)))
    };
    is_next(&KINDS) && is_next(&["move", "moves"])
}

/// Whether the line is one such as `Solution: f4`, whose moves are not played on the board above it.
pub(super) fn is_answer(line: &str) -> bool {
    const LABELS: [&str; 9] =
        ["solution", "answer", "hint", "best", "correct", "pv", "principal", "正解", "答え"];
    let first = line.split([' ', ':']).next().unwrap_or("");
    LABELS.iter().any(|label| first.eq_ignore_ascii_case(label))
}

/// Reversatile's last line: `Ann  (B)  27:37  (W)  Bob`.
pub(super) fn players(line: &str) -> Option<Fields> {
    let (black, rest) = line.split_once("(B)")?;
    let (discs, white) = rest.split_once("(W)")?;
    let (black_discs, white_discs) = discs.split_once([':', '-'])?;
    text::number(black_discs).and(text::number(white_discs))?;
    let fields = [
        (Field::Player(Color::Black), black),
        (Field::Player(Color::White), white),
        (Field::Discs(Color::Black), black_discs),
        (Field::Discs(Color::White), white_discs),
    ];
    Some(Fields(fields.map(|(field, value)| (field, value.into())).into()))
}

/// Decides which game the notes between two games belong to.
///
/// They follow their game, unless that one had notes before it, or a blank line parts them from
/// it and none from the next.
#[derive(Default)]
pub(super) struct Notes {
    waiting: Fields,
    /// Those that have followed the last game so far.
    following: Fields,
    last_had_notes_before: bool,
}

impl Notes {
    /// Tells whether the note takes the place of another. One that cannot be understood is no
    /// reason to refuse its game.
    pub(super) fn take(
        &mut self,
        (field, value): (Field, &str),
        adjoining: Option<&mut Game>,
    ) -> bool {
        let Some(game) =
            adjoining.filter(|_| !self.last_had_notes_before && self.waiting.0.is_empty())
        else {
            return self.waiting.set(field, value);
        };
        let replaces = self.following.set(field, value);
        drop(self.following.describe(game));
        replaces
    }

    pub(super) fn name_a_player(&self) -> bool {
        let mut fields = self.waiting.0.iter().chain(&self.following.0);
        fields.any(|(field, _)| matches!(field, Field::Player(_)))
    }

    /// A blank line or prose has come.
    pub(super) fn pause(&mut self, last: Option<&mut Game>) {
        if !self.last_had_notes_before {
            self.end(last);
        }
    }

    fn end(&mut self, last: Option<&mut Game>) {
        if let Some(game) = last.filter(|_| !self.waiting.0.is_empty()) {
            drop(std::mem::take(&mut self.waiting).describe(game));
        }
    }

    /// No game follows that the waiting notes could be for. Tells whether they are left without one.
    pub(super) fn close(&mut self, last: Option<&mut Game>) -> bool {
        self.end(last);
        !std::mem::take(&mut self.waiting).0.is_empty()
    }

    /// A game has begun; `None` if it was refused.
    pub(super) fn begin(&mut self, game: Option<&mut Game>) {
        self.following.0.clear();
        self.last_had_notes_before = !self.waiting.0.is_empty();
        self.close(game);
    }
}
