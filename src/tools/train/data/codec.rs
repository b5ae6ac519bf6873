//! The training data file: batches of scored games, which can be concatenated.

use crate::game::{Direction, Move, Rules, Square};
use crate::platform::frame::{Format, FrameError, Reader, Writer};

const FORMAT: Format = Format { name: "training data", signature: *b"OFLKDATA", version: 2 };
const PASS: u8 = u8::MAX;

pub(super) fn is_start(bytes: &[u8]) -> bool {
    bytes.starts_with(&FORMAT.signature)
}

/// How a position got its score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Label {
    None,
    Searched,
    Exact,
}

/// A position of a game, and the move that was made in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Turn {
    pub(crate) played: Move,
    /// For the mover, in hundredths of a disc.
    pub(crate) score: i16,
    pub(crate) label: Label,
    /// The move is not the one that the score belongs to.
    pub(crate) deviates: bool,
}

/// What shapes the games of a seed, beside their rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Recipe {
    pub(crate) depth: u32,
    pub(crate) solve_from: u32,
    /// The checksum of the weights that played.
    pub(crate) weights: u32,
}

/// Consecutive games of one seed.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Batch {
    pub(crate) rules: Rules,
    pub(crate) seed: u64,
    pub(crate) first_game: u64,
    pub(crate) games: Vec<Vec<Turn>>,
}

impl Turn {
    fn write(self, out: &mut Writer) {
        let square =
            self.played.square().map_or(PASS, |square| square.row() << 4 | square.column());
        let direction = match self.played {
            Move::Line(_, direction) => direction as u8 + 1,
            _ => 0,
        };
        out.all(&[square, direction << 4 | u8::from(self.deviates) << 2 | self.label as u8]);
        out.one(self.score);
    }

    fn read(input: &mut Reader) -> Result<Turn, FrameError> {
        let [square, flags] = input.array::<u8, 2>()?;
        let played = match (Square::new(square & 15, square >> 4), usize::from(flags >> 4)) {
            (None, 0) if square == PASS => Some(Move::Pass),
            (Some(square), 0) => Some(Move::Place(square)),
            (Some(square), line) => {
                Direction::ALL.get(line - 1).map(|&way| Move::Line(square, way))
            }
            _ => None,
        };
        let label = [Label::None, Label::Searched, Label::Exact].get(usize::from(flags & 3));
        let (played, &label) =
            played.zip(label).ok_or(FrameError::Damaged("a move is unreadable"))?;
        Ok(Turn { played, score: input.one()?, label, deviates: flags & 4 != 0 })
    }
}

impl Batch {
    pub(crate) fn to_bytes(&self, recipe: Recipe) -> Vec<u8> {
        let mut out = Writer::default();
        out.all(&[recipe.depth, recipe.solve_from, recipe.weights]);
        out.text(&self.rules.to_string());
        out.all(&[self.seed, self.first_game]);
        out.one(self.games.len() as u32);
        for game in &self.games {
            out.one(game.len() as u16);
            game.iter().for_each(|turn| turn.write(&mut out));
        }
        FORMAT.frame(out)
    }

    pub(crate) fn read(file: &mut Reader) -> Result<Batch, FrameError> {
        Batch::read_with_recipe(file).map(|(batch, _)| batch)
    }

    /// Version 1 does not have the recipe.
    pub(crate) fn read_with_recipe(
        file: &mut Reader,
    ) -> Result<(Batch, Option<Recipe>), FrameError> {
        let (version, mut input) = FORMAT.open_versioned(file)?;
        let read = Batch::parse(version, &mut input)?;
        input.finish().map(|()| read)
    }

    fn parse(version: u32, input: &mut Reader) -> Result<(Batch, Option<Recipe>), FrameError> {
        let recipe = (version >= 2).then(|| input.array()).transpose()?;
        let recipe =
            recipe.map(|[depth, solve_from, weights]| Recipe { depth, solve_from, weights });
        let (rules, [seed, first_game]) = (input.text()?, input.array()?);
        let mut games = Vec::new();
        for _ in 0..input.one::<u32>()? {
            let turns = (0..input.one::<u16>()?).map(|_| Turn::read(input));
            games.push(turns.collect::<Result<_, _>>()?);
        }
        Ok((Batch { rules, seed, first_game, games }, recipe))
    }

    /// Whether a kill may have left just these bytes of a batch.
    pub(crate) fn is_torn(bytes: &[u8]) -> bool {
        FORMAT.is_torn(bytes, Batch::parse)
    }
}
