//! The console's game: its moves, its file and the engine's time.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crate::game::{Move, NamedOpening, NotationError, Position, Rules, quoted};
use crate::platform::storage;
use crate::record::{Format, Game, Loss};
use crate::study::GameInProgress;
use crate::tools::conversion::check_rewriting;
use crate::tools::protocol::{Answer, first_game, refuse};

pub(super) struct History {
    pub(super) game: GameInProgress,
    /// The file that the game was loaded from.
    source: Option<PathBuf>,
    /// The time that each side has taken over its moves, which is shown but not saved.
    pub(super) spent: [Duration; 2],
    /// The part of that which the engine searched. Only this counts against its clock, since a
    /// script may leave it waiting.
    pub(super) searched: [Duration; 2],
    last_move: Instant,
}

impl History {
    pub(super) fn new(start: Position) -> History {
        History {
            game: GameInProgress::new(Game::new(start)),
            source: None,
            spent: Default::default(),
            searched: Default::default(),
            last_move: Instant::now(),
        }
    }

    /// The first game of a file in any format.
    pub(super) fn load(path: &Path) -> Answer<History> {
        let game = first_game(path, Some(Rules::OTHELLO))?;
        if game.rules() != Rules::OTHELLO {
            return refuse(format!("the console cannot express the rules {}", game.rules()));
        }
        let (game, source) = (GameInProgress::new(game), Some(path.into()));
        Ok(History { game, source, ..History::new(Position::default()) })
    }

    /// Returns the variations and notes that the format leaves out.
    pub(super) fn save(&self, path: &Path) -> Answer<Loss> {
        let format =
            Format::of_path(path).filter(|it| it.is_full_record() || *it == Format::Transcript);
        let Some(format) = format else {
            let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
            return refuse(format!("{} is not txt, ggf, sgf or pgn", quoted(&extension)));
        };
        if self.source.as_ref().is_some_and(|source| storage::is_same_file(source, path)) {
            check_rewriting(path, format).or_else(refuse)?;
        }
        let whole = self.game.whole();
        storage::replace(path, (whole.to_text(format)? + "\n").as_bytes())?;
        Ok(whole.loss_in(format).annotations())
    }

    pub(super) fn position(&self) -> Position {
        self.game.position()
    }

    pub(super) fn play(&mut self, played: Move) -> Answer {
        let mover = self.position().side_to_move();
        self.game.push(played.into())?;
        self.spent[mover.index()] += self.last_move.elapsed();
        self.last_move = Instant::now();
        Ok(())
    }

    /// Plays moves or a named opening, with every forced pass. As in Edax, the moves before a faulty
    /// one stay.
    pub(super) fn play_all(&mut self, text: &str) -> Answer {
        let named = NamedOpening::spell_out(text);
        let text = named.as_deref().unwrap_or(text).to_lowercase().replace("ps", "pa");
        let (mut rest, mut number) = (text.trim_start(), 1);
        while !rest.is_empty() {
            let (next, after) =
                Move::split_off(rest).ok_or_else(|| NotationError::Move(rest.into()))?;
            self.game
                .push(next.into())
                .map_err(|cause| NotationError::Illegal { number, cause })?;
            (rest, number) = (after.trim_start(), number + 1);
        }
        self.game.pass_if_forced();
        Ok(())
    }
}
