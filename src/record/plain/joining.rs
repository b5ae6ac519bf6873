//! Deciding whether a line of moves begins a game or goes on with the one before it.
//!
//! The rules nearly always decide, since few lines can be played both ways.

use super::words::MoveList;
use crate::game::{Position, Rules};
use crate::record::found::Found;
use crate::record::{Game, Location, RecordError, RecordErrorKind};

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
        RecordErrorKind::Ambiguous.because(cause).at(self.apart[1].1)
    }
}

#[derive(Default)]
pub(super) struct Joiner {
    open: Option<Open>,
    /// A game whose moves are complete, though notes about it may follow.
    sealed: Option<(Game, Location)>,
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
    fn unanswered(&self) -> Option<(&Game, Location)> {
        let is_due = |open: &&Open| {
            !open.is_wrapped || self.answered.is_some_and(|it| it.0 == open.location)
        };
        let open = self.open.as_ref().filter(is_due).map(|open| (&open.game, open.location));
        let held = open.or(self.sealed.as_ref().map(|(game, location)| (game, *location)));
        held.filter(|(game, location)| self.answered != Some((*location, game.position())))
    }

    /// Whether something is held back only because the next line might continue or describe it.
    pub(super) fn waits_in_doubt(&self) -> bool {
        self.doubt.is_some() || self.unanswered().is_some()
    }

    /// Hands over `picture`, or else what is held back, and goes on as if there had been no pause.
    pub(super) fn answer_early(&mut self, picture: Option<(Game, Location)>, found: &mut Found) {
        if let Some(mut error) = self.doubt.take().map(|doubt| doubt.error()) {
            error.cause.insert_str(0, "the input pauses before a later line can tell, and ");
            found.push_back(Err(error));
        }
        let held = || self.unanswered().map(|(game, location)| (game.clone(), location));
        if let Some((game, location)) = picture.or_else(held) {
            let answered = Some((location, game.position()));
            self.hand_over((game, location), found);
            self.answered = answered;
        }
    }

    fn hand_over(&mut self, (game, location): (Game, Location), found: &mut Found) {
        const CAUSE: &str = "this was answered during a pause in the input, but the next line \
                             continues it; send each game or position without a pause";
        match self.answered.take_if(|(answered, _)| *answered == location) {
            None => found.push_back(Ok((game, location))),
            Some((_, position)) if position == game.position() => {}
            Some(_) => found.push_back(Err(RecordErrorKind::Ambiguous.because(CAUSE).at(location))),
        }
    }

    /// The game that is held back.
    pub(super) fn last(&mut self) -> Option<&mut Game> {
        let sealed = self.sealed.as_mut().map(|(game, _)| game);
        self.open.as_mut().map(|open| &mut open.game).or(sealed)
    }

    /// Drops the game that is held back, which has turned out to be bad.
    pub(super) fn give_up(&mut self) {
        (self.open, self.sealed, self.doubt, self.in_refused_game) = (None, None, None, true);
    }

    /// Lets no more moves follow the game that is held back.
    pub(super) fn seal(&mut self, found: &mut Found) {
        self.in_refused_game = false;
        found.extend(self.doubt.take().map(|doubt| Err(doubt.error())));
        if let Some(open) = self.open.take() {
            self.sealed = Some((open.game, open.location));
        }
    }

    /// Hands over the game that is held back.
    pub(super) fn close(&mut self, found: &mut Found) {
        self.seal(found);
        self.sealed.take().into_iter().for_each(|sealed| self.hand_over(sealed, found));
    }

    /// Takes a game that later lines may continue.
    pub(super) fn begin(&mut self, game: Game, location: Location, found: &mut Found) {
        self.close(found);
        self.has_begun = true;
        self.hold(Open { game, location, is_wrapped: false }, found);
    }

    fn hold(&mut self, open: Open, found: &mut Found) {
        let is_over = open.game.position().is_over();
        self.open = Some(open);
        if is_over {
            self.seal(found);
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
        self.sealed.take().into_iter().for_each(|sealed| self.hand_over(sealed, found));
        let mut fresh = Game::new(Position::start(rules));
        let as_fresh = list.play_on(&mut fresh);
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
                (true, false) => {
                    let location = doubt.apart[0].1;
                    self.open = Some(Open { game: doubt.joined, location, is_wrapped: true });
                }
                (false, true) if !marks_a_start => {
                    self.layout = Some(Layout::LineForEachGame);
                    doubt.apart.into_iter().for_each(|apart| self.hand_over(apart, found));
                }
                _ => found.push_back(Err(doubt.error())),
            }
        }
        if let Some(mut open) = self.open.take() {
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
            self.hand_over((open.game, open.location), found);
        }
        match as_fresh {
            _ if self.in_refused_game && !is_convincing => {}
            // A dash or two is a decoration.
            Err(_) if list.has_only_passes() => {}
            Ok(()) => self.begin(fresh, location, found),
            Err(fault) => {
                self.has_begun = true;
                found.push_back(Err(fault.at(location)));
            }
        }
    }
}
