//! Where a game begins: at the start, in a saved game, in any game of a file, or after an opening.

use std::path::Path;
use std::str::FromStr;

use super::saved::{self, SaveFile};
use super::session::{Session, bare};
use crate::game::{Position, Rules};
use crate::platform::storage::is_same_file;
use crate::record::{Entry, Game, Input};
use crate::tools::arena::Openings;
use crate::tools::conversion::{check_rewriting, warn_of};
use crate::tools::jobs::{Failure, Outcome};

/// One game of a file.
#[derive(Clone, Copy)]
pub(crate) enum Pick {
    /// From 1. A game that cannot be read counts too.
    Number(usize),
    Random,
}

impl FromStr for Pick {
    type Err = &'static str;

    fn from_str(word: &str) -> Result<Pick, Self::Err> {
        match word.parse() {
            Ok(number @ 1..) => Ok(Pick::Number(number)),
            _ if word.eq_ignore_ascii_case("random") => Ok(Pick::Random),
            _ => Err("expected a number from 1, or random"),
        }
    }
}

pub(crate) struct Start<'a> {
    /// A file, or the moves or board themselves.
    pub(crate) source: Option<&'a Path>,
    pub(crate) open: &'a dyn Fn(&Path) -> Outcome<Input>,
    pub(crate) pick: Option<Pick>,
    /// Cuts the source's game where it first has no more empty squares than this.
    pub(crate) empties: Option<u32>,
    /// Whether a new game begins after a drawn, even opening.
    pub(crate) draws_opening: bool,
    pub(crate) rules: Option<Rules>,
    pub(crate) seed: u64,
    /// The file to keep the game in, and to go on from if there is no source.
    pub(crate) save: Option<&'a Path>,
}

/// A game that is ready to be played.
pub(crate) struct Setup {
    pub(crate) session: Session,
    pub(super) file: SaveFile,
    /// Where the later games begin, if not at the start.
    pub(super) openings: Option<Openings>,
    /// Which game of its file was drawn.
    pub(super) drawn: Option<usize>,
}

impl Start<'_> {
    pub(crate) fn set_up(&self) -> Outcome<Setup> {
        let lock = self.save.map(saved::lock).transpose().map_err(Failure::refused)?;
        let kept = self.save.filter(|path| path.exists());
        let source = self.source.or(kept);
        let (drawn, game) = source.map(|source| self.read(source)).transpose()?.unzip();
        let rules = game.as_ref().map(Game::rules).or(self.rules).unwrap_or_default();
        let openings = self.draws_opening.then(|| Openings::drawn(rules, self.seed));
        let mut openings = openings.transpose().map_err(Failure::refused)?;
        let game = game.unwrap_or_else(|| new_game(rules, &mut openings, 0));
        let is_whole_file = self.pick.is_none() && self.empties.is_none();
        let own_file = source.filter(|it| it.is_file() && is_whole_file && saved::is_own(&game));
        if let Some(kept) = kept
            && !own_file.is_some_and(|own| is_same_file(own, kept))
        {
            let cause =
                "it holds another game; --save needs a new name, or alone goes on with that game";
            return Err(Failure::in_file(kept, cause));
        }
        if let Some(kept) = kept {
            check_rewriting(kept, saved::format_of(kept))
                .map_err(|it| Failure::in_file(kept, it))?;
        } else if let Some(new) = self.save {
            warn_of(&saved::shown(new), &game.loss_in(saved::format_of(new)).annotations(), None);
        }
        let path = self.save.or(own_file);
        let held = path.filter(|path| path.exists()).map(|_| game.clone());
        let file = SaveFile { path: path.map(Into::into), held, lock };
        Ok(Setup { session: saved::resume(game), file, openings, drawn: drawn.flatten() })
    }

    /// The game, after its number if it was drawn.
    fn read(&self, source: &Path) -> Outcome<(Option<usize>, Game)> {
        let mut input = (self.open)(source)?;
        let game = match self.pick {
            None => {
                let game = input.next().ok_or_else(|| Failure::in_file(source, "no game"))??.game;
                if let Some(second) = input.next().transpose()? {
                    let cause = "a second game; --game N or --game random picks one";
                    return Err(second.origin.error(cause).into());
                }
                game
            }
            Some(Pick::Number(number)) => {
                let none = || Failure::in_file(source, format!("there is no game {number}"));
                input.nth(number - 1).ok_or_else(none)??.game
            }
            Some(Pick::Random) => {
                let mut random = fastrand::Rng::with_seed(self.seed);
                let cut = |(entry, number): (Result<Entry, _>, _)| {
                    Some((Some(number), self.cut(entry.ok()?.game)?))
                };
                let games = input.zip(1..).filter_map(cut);
                let chosen =
                    games.enumerate().filter(|&(seen, _)| random.usize(..=seen) == 0).last();
                return Ok(chosen.ok_or_else(|| Failure::in_file(source, "no game will do"))?.1);
            }
        };
        let last = game.position().empties();
        let cause = || Failure::in_file(source, format!("the game stops at {last} empty squares"));
        Ok((None, self.cut(game).ok_or_else(cause)?))
    }

    /// `None` if the game stops too early.
    fn cut(&self, game: Game) -> Option<Game> {
        let Some(most) = self.empties else { return Some(game) };
        let mut cut = bare(&game);
        cut.truncate(game.positions().position(|position| position.empties() <= most)?);
        Some(cut)
    }
}

/// How the game after `earlier` others begins.
pub(super) fn new_game(rules: Rules, openings: &mut Option<Openings>, earlier: u64) -> Game {
    let start = || Game::new(Position::start(rules));
    let mut game = openings.as_mut().map_or_else(start, |it| it.of_round(earlier));
    game.drawn = game.moves().count() as u8;
    game
}
