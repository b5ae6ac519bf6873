//! Deciding whether a line of moves begins a game or goes on with the one before it.
//!
//! The rules nearly always decide, since few lines can be played both ways.

use super::words::MoveList;
use crate::game::{Position, Rules};
use crate::record::error::Fault;
use crate::record::reader::Found;
use crate::record::{Game, Location};

/// So many legal moves from the start are no accident.
const CONVINCING_MOVES: usize = 4;

/// How a file has laid out its games so far.
#[derive(Clone, Copy, PartialEq)]
enum Layout {
    LineForEachGame,
    Wrapped,
}

/// A game that the next line may continue.
struct Open {
    game: Game,
    location: Location,
    is_wrapped: bool,
}

#[derive(Default)]
pub(super) struct Joiner {
    open: Option<Open>,
    layout: Option<Layout>,
    /// The remaining lines of a wrapped game that was refused are not games of their own.
    in_refused_game: bool,
}

impl Joiner {
    /// Whether a game on a single line is held back.
    pub(super) fn holds_one_line(&self) -> bool {
        self.open.as_ref().is_some_and(|open| !open.is_wrapped)
    }

    /// Hands over the game that is held back.
    pub(super) fn close(&mut self, found: &mut Found) {
        self.in_refused_game = false;
        found.extend(self.open.take().map(|open| Ok((open.game, open.location))));
    }

    /// Takes a game that later lines may continue.
    pub(super) fn begin(&mut self, game: Game, location: Location, found: &mut Found) {
        self.close(found);
        self.hold(Open { game, location, is_wrapped: false }, found);
    }

    fn hold(&mut self, open: Open, found: &mut Found) {
        let is_over = open.game.position().is_over();
        self.open = Some(open);
        if is_over {
            self.close(found);
        }
    }

    pub(super) fn take(
        &mut self,
        list: &MoveList,
        location: Location,
        after_blank: bool,
        rules: Rules,
        found: &mut Found,
    ) {
        let mut fresh = Game::new(Position::start(rules));
        let as_fresh = list.play_on(&mut fresh);
        let fresh_moves = fresh.turns().len();
        let marks_a_start = after_blank || list.number == Some(1);
        let is_convincing = marks_a_start || fresh_moves >= CONVINCING_MOVES;
        if let Some(mut open) = self.open.take() {
            // Only the position is copied, so that a line costs the same however long the game is.
            let mut trial = Game::new(open.game.position());
            let goes_on = list.play_on(&mut trial).is_ok();
            let trial_moves = trial.turns().len();
            let is_numbered_on = list.number.is_some_and(|number| number > 1);
            let continues = match (goes_on, as_fresh.is_ok()) {
                (true, false) => true,
                (true, true) if is_numbered_on || list.has_only_passes() => true,
                (true, true) if marks_a_start => false,
                (true, true) if open.is_wrapped => true,
                (true, true) if self.layout.is_some() => self.layout == Some(Layout::Wrapped),
                (true, true) => {
                    self.in_refused_game = true;
                    return found.push_back(Err(ambiguity(open.location).at(location)));
                }
                (false, _) if list.has_only_passes() => false,
                (false, true) => open.is_wrapped && !is_convincing,
                (false, false) => {
                    trial_moves > fresh_moves + 1 || open.is_wrapped && !is_convincing
                }
            };
            if continues {
                self.layout = Some(Layout::Wrapped);
                match list.play_on(&mut open.game) {
                    Ok(()) => self.hold(Open { is_wrapped: true, ..open }, found),
                    Err(fault) => {
                        self.in_refused_game = true;
                        found.push_back(Err(fault.at(location)));
                    }
                }
                return;
            }
            if !open.is_wrapped && !marks_a_start && as_fresh.is_ok() {
                self.layout = Some(Layout::LineForEachGame);
            }
            found.push_back(Ok((open.game, open.location)));
        }
        match as_fresh {
            _ if self.in_refused_game && !is_convincing => {}
            // A dash or two is a decoration.
            Err(_) if list.has_only_passes() => {}
            Ok(()) => self.begin(fresh, location, found),
            Err(fault) => found.push_back(Err(fault.at(location))),
        }
    }
}

fn ambiguity(earlier: Location) -> Fault {
    Fault(format!(
        "these moves could continue the game of {earlier} or begin another; \
         join the lines, or put a blank line between them"
    ))
}
