//! Deciding whether a line of moves begins a game or goes on with the one before it.
//!
//! The rules nearly always decide, since few lines can be played both ways.

use std::collections::VecDeque;

use super::words::MoveList;
use crate::game::{Position, Rules};
use crate::record::error::{Located, ambiguous};
use crate::record::{Game, Location, RecordError};

/// So many legal moves from the start are no accident.
const CONVINCING_MOVES: usize = 4;

/// How a file has laid out its games so far.
#[derive(Clone, Copy, PartialEq)]
enum Layout {
    LineForEachGame,
    Wrapped,
}

/// A game that the next line may continue or describe.
struct Held {
    game: Game,
    location: Location,
    is_wrapped: bool,
    /// Whether its moves are complete, though notes about it may follow.
    is_sealed: bool,
}

/// Lines that can be read both ways, held back until a later line tells which is meant.
struct Doubt {
    joined: Game,
    /// At least two.
    apart: Vec<(Game, Location)>,
}

impl Doubt {
    fn error(&self) -> RecordError {
        let cause = format!(
            "these moves could continue the game of {} or begin another; \
             join the lines, or put a blank line between them",
            self.apart[0].1
        );
        ambiguous(cause).at(self.apart[1].1)
    }
}

#[derive(Default)]
pub(super) struct Joiner {
    /// What has been handed over.
    pub(super) found: VecDeque<Located>,
    held: Option<Held>,
    doubt: Option<Doubt>,
    /// What was handed over during a pause, before it was known to be complete.
    answered: Option<(Location, Position)>,
    layout: Option<Layout>,
    /// The remaining lines of a wrapped game that was refused are not games of their own.
    in_refused_game: bool,
    /// Set whenever a game begins, be it one that is refused.
    pub(super) has_begun: bool,
}

impl Joiner {
    /// The game that a pause would answer. A wrapped one is waited for, unless it has had an answer.
    fn unanswered(&self) -> Option<&Held> {
        self.held.as_ref().filter(|held| match self.answered {
            Some((location, position)) if location == held.location => {
                position != held.game.position()
            }
            _ => held.is_sealed || !held.is_wrapped,
        })
    }

    /// Whether something is held back only because the next line might continue or describe it.
    pub(super) fn waits_in_doubt(&self) -> bool {
        self.doubt.is_some() || self.unanswered().is_some()
    }

    /// Hands over `picture`, or else what is held back, and goes on as if there had been no pause.
    pub(super) fn answer_early(&mut self, picture: Option<(Game, Location)>) {
        if let Some(mut error) = self.doubt.take().map(|doubt| doubt.error()) {
            error.cause.insert_str(0, "the input pauses before a later line can tell, and ");
            self.found.push_back(Err(error));
        }
        let held = || self.unanswered().map(|held| (held.game.clone(), held.location));
        if let Some((game, location)) = picture.or_else(held) {
            let answered = Some((location, game.position()));
            self.hand_over(game, location);
            self.answered = answered;
        }
    }

    fn hand_over(&mut self, game: Game, location: Location) {
        const CAUSE: &str = "this was answered during a pause in the input, but the next line \
                             continues it; send each game or position without a pause";
        match self.answered.take_if(|(answered, _)| *answered == location) {
            None => self.found.push_back(Ok((game, location))),
            Some((_, position)) if position == game.position() => {}
            Some(_) => self.found.push_back(Err(ambiguous(CAUSE).at(location))),
        }
    }

    /// The game that is held back.
    pub(super) fn last(&mut self) -> Option<&mut Game> {
        self.held.as_mut().map(|held| &mut held.game)
    }

    /// Drops the game that is held back, which has turned out to be bad.
    pub(super) fn give_up(&mut self, fault: RecordError) {
        (self.held, self.doubt, self.in_refused_game) = (None, None, true);
        self.found.push_back(Err(fault));
    }

    /// Lets no more moves follow the game that is held back.
    pub(super) fn seal(&mut self) {
        self.in_refused_game = false;
        self.found.extend(self.doubt.take().map(|doubt| Err(doubt.error())));
        self.held.iter_mut().for_each(|held| held.is_sealed = true);
    }

    /// Hands over the game that is held back.
    pub(super) fn close(&mut self) {
        self.seal();
        self.held.take().into_iter().for_each(|held| self.hand_over(held.game, held.location));
    }

    /// Takes a game that later lines may continue, or its fault. Nothing is held back.
    pub(super) fn begin(&mut self, read: Result<Game, RecordError>, location: Location) {
        self.has_begun = true;
        match read {
            Ok(game) => self.hold(game, location, false),
            Err(fault) => self.found.push_back(Err(fault.at(location))),
        }
    }

    fn hold(&mut self, game: Game, location: Location, is_wrapped: bool) {
        let is_sealed = game.is_played_out();
        self.in_refused_game = false;
        self.held = Some(Held { game, location, is_wrapped, is_sealed });
    }

    pub(super) fn take(
        &mut self,
        list: &MoveList,
        location: Location,
        after_blank: bool,
        rules: Rules,
    ) {
        if let Some(sealed) = self.held.take_if(|held| held.is_sealed) {
            self.hand_over(sealed.game, sealed.location);
        }
        let (fresh, as_fresh) = list.game(rules);
        let fresh_moves = fresh.turns().len();
        let marks_a_start = after_blank || list.number == Some(1);
        let is_convincing = marks_a_start || fresh_moves >= CONVINCING_MOVES;
        if let Some(mut doubt) = self.doubt.take() {
            let mut longer = doubt.joined.clone();
            match (list.play_on(&mut longer).is_ok(), as_fresh.is_ok()) {
                (true, true) if !marks_a_start => {
                    doubt.apart.push((fresh, location));
                    return self.doubt = Some(Doubt { joined: longer, ..doubt });
                }
                (true, false) => self.hold(doubt.joined, doubt.apart[0].1, true),
                (false, true) if !marks_a_start => {
                    self.layout = Some(Layout::LineForEachGame);
                    doubt.apart.into_iter().for_each(|(game, at)| self.hand_over(game, at));
                }
                _ => self.found.push_back(Err(doubt.error())),
            }
        }
        if let Some(mut open) = self.held.take() {
            // Only the position is copied, so that a line costs the same however long the game is.
            let (goes_on, trial_moves) = list.reach(open.game.position());
            let is_numbered_on = list.number.is_some_and(|number| number > 1);
            let continues = match (goes_on, as_fresh.is_ok()) {
                (true, false) => true,
                (true, true) if is_numbered_on || list.has_only_passes() => true,
                (true, true) if marks_a_start => false,
                (true, true) if open.is_wrapped => true,
                (true, true) if self.layout.is_some() => self.layout == Some(Layout::Wrapped),
                (true, true) => {
                    let mut joined = open.game.clone();
                    let apart = vec![(open.game, open.location), (fresh, location)];
                    return self.doubt =
                        list.play_on(&mut joined).ok().map(|()| Doubt { joined, apart });
                }
                (false, _) if list.has_only_passes() => false,
                (false, true) => open.is_wrapped && !is_convincing,
                (false, false) => {
                    trial_moves > fresh_moves + 1 || open.is_wrapped && !is_convincing
                }
            };
            if continues {
                self.layout = Some(Layout::Wrapped);
                return match list.play_on(&mut open.game) {
                    Ok(()) => self.hold(open.game, open.location, true),
                    Err(fault) => self.give_up(fault.at(location)),
                };
            }
            if !open.is_wrapped && !marks_a_start && as_fresh.is_ok() {
                self.layout = Some(Layout::LineForEachGame);
            }
            self.hand_over(open.game, open.location);
        }
        // A dash or two is a decoration.
        let is_decoration = as_fresh.is_err() && list.has_only_passes();
        if !is_decoration && (is_convincing || !self.in_refused_game) {
            self.begin(as_fresh.map(|()| fresh), location);
        }
    }
}
