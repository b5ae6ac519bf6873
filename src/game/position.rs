//! A position under any rules: the checked, convenient face of the bitboards.

use std::sync::LazyLock;

use super::bits::{Bits, Board};
use super::kernel::Portable;
use super::variant::{Variant, Wide};
use super::{
    Color, IllegalMove, IllegalMoveKind, Move, NotationError, PackedMove, Passing, Rules, Score,
    Square, SquareSet,
};

/// The discs, the side to move and the rules that they are played under.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    rules: Rules,
    board: Board<u128>,
    side: Color,
}

/// The start of standard Othello.
impl Default for Position {
    fn default() -> Position {
        // Reading an archive asks for it with every game.
        static START: LazyLock<Position> = LazyLock::new(|| Position::start(Rules::OTHELLO));
        *START
    }
}

impl Position {
    /// The position that a game under `rules` starts from.
    pub fn start(rules: Rules) -> Position {
        let discs = [Color::Black, Color::White].map(|color| rules.starting_discs(color));
        Self::set_up(rules, discs, Color::Black).with_supplies_after(discs.map(Bits::count))
    }

    /// A set-up position; `None` if a square is in both sets, or is not on the board.
    pub fn from_discs(
        rules: Rules,
        black: SquareSet,
        white: SquareSet,
        side_to_move: Color,
    ) -> Option<Position> {
        ((black & white).is_empty() && (black | white).0 & !rules.playable() == 0)
            .then(|| Self::set_up(rules, [black.0, white.0], side_to_move))
    }

    /// A set-up position from the discs of the side to move and those of its opponent. Bit 0 is a1,
    /// bit 1 is b1 and bit 63 is h8, also on a smaller board.
    ///
    /// ```
    /// use outflank::{Color, Position, Rules};
    ///
    /// let discs = [0x0008_1000_0000, 0x0010_0800_0000];
    /// assert_eq!(Position::from_bitboards(Rules::OTHELLO, discs, Color::Black)?, Position::default());
    /// # Ok::<(), outflank::NotationError>(())
    /// ```
    pub fn from_bitboards(
        rules: Rules,
        [own, opponent]: [u64; 2],
        side_to_move: Color,
    ) -> Result<Position, NotationError> {
        let discs = if side_to_move == Color::Black { [own, opponent] } else { [opponent, own] };
        let [black, white] = discs.map(SquareSet::from_bitboard);
        let position = Position::from_discs(rules, black, white, side_to_move);
        position.filter(|_| rules.fits_u64()).ok_or_else(|| {
            NotationError::Board(match own & opponent {
                _ if !rules.fits_u64() => {
                    format!("the board of {rules} does not fit in a bitboard")
                }
                0 => format!("a disc is on no square of the rules {rules}"),
                _ => format!("both sides have a disc on {:?}", black & white),
            })
        })
    }

    /// A set-up position from Black's and White's discs, which must be on distinct playable squares.
    ///
    /// A board does not show how many discs each side has used, so under `discs=N` the sides are
    /// taken to have placed them in turn.
    pub(crate) fn set_up(rules: Rules, [black, white]: [u128; 2], side: Color) -> Position {
        let board = Board { own: black, foe: white };
        let position = Position {
            rules,
            board: if side == Color::Black { board } else { board.swapped() },
            side,
        };
        let played = (black | white).count().saturating_sub(rules.handicap.into());
        let mut used = [played - played / 2; 2];
        used[side.index()] = played / 2;
        used[Color::Black.index()] += u32::from(rules.handicap);
        position.with_supplies_after(used)
    }

    fn with_supplies_after(self, used: [u32; 2]) -> Position {
        let discs = u32::from(self.rules.discs.unwrap_or(0));
        self.with_supplies(used.map(|used| discs.saturating_sub(used) as u8))
    }

    /// Sets the discs that Black and White still hold; without a `discs=N` rule it changes nothing.
    pub fn with_supplies(mut self, supplies: [u8; 2]) -> Position {
        if let Some(most) = self.rules.discs {
            let supply = |color: Color| supplies[color.index()].min(most);
            self.board = Board {
                own: Wide::<Portable>::with_supply(self.board.own, supply(self.side)),
                foe: Wide::<Portable>::with_supply(self.board.foe, supply(self.side.opponent())),
            };
        }
        self
    }

    /// The position that a search's board stands for.
    pub(crate) fn from_board<B: Bits>(rules: Rules, board: Board<B>, side: Color) -> Position {
        Position { rules, board: board.map(B::to_wide), side }
    }

    /// The mover's and the opponent's discs. A `u64` holds boards up to 8x8, with a1 as bit 0.
    pub(crate) fn board<B: Bits>(&self) -> Board<B> {
        self.board.map(B::from_wide)
    }

    fn variant(&self) -> Wide<Portable> {
        Wide::new(Portable, &self.rules)
    }

    /// The rules in force.
    pub const fn rules(&self) -> Rules {
        self.rules
    }

    /// The side to move.
    pub const fn side_to_move(&self) -> Color {
        self.side
    }

    fn word(&self, color: Color) -> u128 {
        if color == self.side { self.board.own } else { self.board.foe }
    }

    /// The squares that hold a disc of `color`.
    pub fn discs(&self, color: Color) -> SquareSet {
        SquareSet(self.disc_bits(color))
    }

    pub(crate) fn disc_bits(&self, color: Color) -> u128 {
        self.word(color) & self.rules.playable()
    }

    /// The disc on `square`, if there is one.
    pub fn disc_at(&self, square: Square) -> Option<Color> {
        [Color::Black, Color::White]
            .into_iter()
            .find(|&color| self.word(color) & square.bit::<u128>() != 0)
    }

    /// The number of discs that `color` has on the board.
    pub fn count(&self, color: Color) -> u32 {
        self.disc_bits(color).count()
    }

    /// The number of empty squares.
    pub fn empties(&self) -> u32 {
        (self.rules.playable() & !self.board.occupied()).count()
    }

    /// The discs that `color` has left to place, under a `discs=N` rule.
    pub fn supply(&self, color: Color) -> Option<u8> {
        self.rules.discs.map(|_| Wide::<Portable>::supply(self.word(color)))
    }

    /// How many of the last moves were passes at will: two end the game.
    pub fn passes_at_will(&self) -> u8 {
        [self.board.own, self.board.foe]
            .map(Wide::<Portable>::has_passed)
            .map(u8::from)
            .iter()
            .sum()
    }

    /// Every legal move, in board order: just a pass for a blocked side, none in a finished game.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        self.variant().for_each_turn(self.board, |step, _| moves.push(step.to_move::<u128>()));
        moves
    }

    /// The squares on which the side to move can put a disc. It allocates nothing.
    pub fn legal_squares(&self) -> SquareSet {
        SquareSet(self.variant().moves(self.board) & self.rules.playable())
    }

    /// Every legal move, with the position after it.
    pub fn children(&self) -> Vec<(Move, Position)> {
        let (mut children, side) = (Vec::new(), self.side.opponent());
        self.variant().for_each_turn(self.board, |step, board| {
            children.push((step.to_move::<u128>(), Position { board, side, ..*self }));
        });
        children
    }

    /// Whether the game is finished.
    pub fn is_over(&self) -> bool {
        let variant = self.variant();
        variant.moves(self.board) == 0 && variant.after_forced_pass(self.board).is_none()
    }

    /// Whether the game goes on, but the side to move can only pass.
    pub fn must_pass(&self) -> bool {
        self.legal_squares().is_empty() && !self.is_over()
    }

    /// The score for the side to move if the game ended here: empty squares go to the side with
    /// more discs, and under `anti` the sign is reversed.
    pub fn final_score(&self) -> Score {
        self.variant().final_score(self.board).centidiscs().into()
    }

    /// [`Position::final_score`] from the side of `color`.
    pub fn final_score_for(&self, color: Color) -> Score {
        if color == self.side { self.final_score() } else { -self.final_score() }
    }

    /// The position after a move.
    pub fn play(&self, attempt: Move) -> Result<Position, IllegalMove> {
        match self.child(attempt) {
            Some(board) => Ok(Position { board, side: self.side.opponent(), ..*self }),
            None => Err(self.why_illegal(attempt)),
        }
    }

    /// Plays a move from a list in which forced passes may be left out. Pushes the moves made,
    /// passes included, to `played`; on an error nothing is pushed.
    pub(crate) fn play_listed(
        &self,
        attempt: Move,
        played: &mut Vec<Move>,
    ) -> Result<Position, IllegalMove> {
        let next = match self.child(attempt) {
            Some(board) => Position { board, side: self.side.opponent(), ..*self },
            None if self.must_pass() => {
                let next = self.play(Move::Pass)?.play(attempt)?;
                played.push(Move::Pass);
                next
            }
            None => self.play(attempt)?,
        };
        played.push(attempt);
        Ok(next)
    }

    fn child(&self, attempt: Move) -> Option<Board<u128>> {
        let variant = self.variant();
        if let (Move::Place(square), true) = (attempt, variant.is_plain()) {
            let index = square.index::<u128>();
            let flips = variant.flips(self.board, index);
            return (variant.empties(self.board).has(index) && flips != 0)
                .then(|| self.board.after(index, flips));
        }
        let mut found = None;
        variant.for_each_turn(self.board, |step: PackedMove, child| {
            if step.to_move::<u128>() == attempt {
                found = Some(child);
            }
        });
        found
    }

    fn why_illegal(&self, attempt: Move) -> IllegalMove {
        use IllegalMoveKind as Kind;
        let side = self.side;
        let here: Vec<Move> =
            self.legal_moves().into_iter().filter(|m| m.square() == attempt.square()).collect();
        let (kind, reason) = match attempt.square() {
            _ if self.is_over() => (Kind::GameOver, "the game is over".into()),
            None if self.rules.passing == Passing::Never => {
                (Kind::Pass, "the no-pass rule forbids passing".into())
            }
            None => (Kind::Pass, format!("{side} has a move and may not pass")),
            Some(square) if !self.rules.contains(square) => {
                (Kind::OffBoard, "the board has no such square".into())
            }
            Some(square) if self.disc_at(square).is_some() => {
                (Kind::Occupied, "the square is occupied".into())
            }
            Some(_) if !here.is_empty() => {
                let spellings: Vec<String> = here.iter().map(Move::to_string).collect();
                (
                    Kind::Variant,
                    format!("under these rules {side} can play {}", spellings.join(" or ")),
                )
            }
            Some(_) if self.supply(side) == Some(0) => {
                (Kind::Variant, format!("{side} has no discs left"))
            }
            Some(_) if self.rules.free_centre() & !self.board.occupied() != 0 => {
                (Kind::Variant, "the four centre squares are filled first".into())
            }
            Some(_) => (Kind::NoFlips, format!("it flips no disc for {side}")),
        };
        IllegalMove { attempt, kind, reason }
    }
}
