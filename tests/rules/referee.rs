//! A slow referee that shares nothing with the engine: a grid of cells, and the rules as written.

use fastrand::Rng;

const DIRECTIONS: [(&str, i32, i32); 8] = [
    ("n", 0, -1),
    ("ne", 1, -1),
    ("e", 1, 0),
    ("se", 1, 1),
    ("s", 0, 1),
    ("sw", -1, 1),
    ("w", -1, 0),
    ("nw", -1, -1),
];

/// A column and a row, from 0.
type Place = (i32, i32);

#[derive(Clone, Copy, PartialEq)]
enum Cell {
    Missing,
    Empty,
    Disc(Side),
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Black,
    White,
}

impl Side {
    fn other(self) -> Side {
        if self == Side::Black { Side::White } else { Side::Black }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Passing {
    Forced,
    Forbidden,
    Free,
}

#[derive(Clone, Copy)]
pub struct Referee {
    width: i32,
    height: i32,
    cells: [[Cell; 10]; 10],
    mover: Side,
    anti: bool,
    one_way: bool,
    passing: Passing,
    /// The discs that Black and White have yet to place.
    in_hand: [u32; 2],
    passes_in_a_row: u32,
}

fn name((column, row): Place) -> String {
    format!("{}{}", char::from(b'a' + column as u8), row + 1)
}

impl Referee {
    /// The start of a game under a random combination of rules, and the words for them.
    pub fn random(rng: &mut Rng) -> (Referee, String) {
        let mut words = Vec::new();
        let shape = ["octagon", "cross", "othello", "", "", "", "", ""][rng.usize(..8)];
        let (width, height) = match shape {
            "" => (rng.i32(4..=10), rng.i32(4..=10)),
            "othello" => (8, 8),
            _ => (10, 10),
        };
        words.push(if shape.is_empty() { format!("{width}x{height}") } else { shape.into() });
        let mut game = Referee {
            width,
            height,
            cells: [[Cell::Missing; 10]; 10],
            mover: Side::Black,
            anti: rng.u8(..3) == 0,
            one_way: rng.u8(..4) == 0,
            passing: Passing::Forced,
            in_hand: [u32::MAX; 2],
            passes_in_a_row: 0,
        };
        for (column, row) in game.places() {
            let (across, down) = (column.min(width - 1 - column), row.min(height - 1 - row));
            let cut = match shape {
                "octagon" => across + down < 2,
                "cross" => across < 3 && down < 3,
                _ => false,
            };
            game.set((column, row), if cut { Cell::Missing } else { Cell::Empty });
        }
        words.extend(game.anti.then(|| "anti".into()));
        words.extend(game.one_way.then(|| "one-way".into()));
        let (passing, word) = match rng.u8(..6) {
            0 => (Passing::Forbidden, Some("no-pass")),
            1 => (Passing::Free, Some("free-pass")),
            _ => (Passing::Forced, None),
        };
        game.passing = passing;
        words.extend(word.map(String::from));
        game.lay_random_start(rng, &mut words);
        rng.shuffle(&mut words);
        (game, words.join(","))
    }

    fn lay_random_start(&mut self, rng: &mut Rng, words: &mut Vec<String>) {
        use Side::{Black, White};
        let start = ["parallel", "free-start", "reversi", "", "", "", ""][rng.usize(..7)];
        let colors = match start {
            "" => &[White, Black, Black, White][..],
            "parallel" => &[White, White, Black, Black],
            _ => &[],
        };
        words.extend((!start.is_empty()).then(|| start.into()));
        for (place, &side) in self.centre().into_iter().zip(colors) {
            self.set(place, Cell::Disc(side));
        }

        if self.at((0, 0)) == Cell::Empty && rng.u8(..4) == 0 {
            let (right, bottom, count) = (self.width - 1, self.height - 1, rng.usize(1..=4));
            for &corner in &[(0, 0), (right, bottom), (right, 0), (0, bottom)][..count] {
                self.set(corner, Cell::Disc(Black));
            }
            words.push(format!("handicap={count}"));
        }

        if rng.u8(..3) == 0 {
            let open =
                |place: &Place| self.at(*place) == Cell::Empty && !self.centre().contains(place);
            let mut holes: Vec<Place> = self.places().filter(open).collect();
            rng.shuffle(&mut holes);
            holes.truncate(rng.usize(1..=4));
            holes.iter().for_each(|&hole| self.set(hole, Cell::Missing));
            let names: Vec<String> = holes.into_iter().map(name).collect();
            words.push(format!("holes={}", names.join("+")));
        }

        let mut supply = (start == "reversi").then_some(32);
        if supply.is_none() && rng.u8(..4) == 0 {
            let fewest = self.count(Cell::Disc(Black)).max(2);
            let discs = rng.u32(fewest..=fewest + self.count(Cell::Empty) / 2);
            words.push(format!("discs={discs}"));
            supply = Some(discs);
        }
        if let Some(discs) = supply {
            self.in_hand = [Black, White].map(|side| discs - self.count(Cell::Disc(side)));
        }
    }

    fn places(&self) -> impl Iterator<Item = Place> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |row| (0..width).map(move |column| (column, row)))
    }

    fn centre(&self) -> [Place; 4] {
        let (right, lower) = (self.width / 2, self.height / 2);
        [(right - 1, lower - 1), (right, lower - 1), (right - 1, lower), (right, lower)]
    }

    fn at(&self, (column, row): Place) -> Cell {
        let inside = (0..self.width).contains(&column) && (0..self.height).contains(&row);
        if inside { self.cells[row as usize][column as usize] } else { Cell::Missing }
    }

    fn set(&mut self, (column, row): Place, cell: Cell) {
        self.cells[row as usize][column as usize] = cell;
    }

    fn count(&self, cell: Cell) -> u32 {
        self.places().filter(|&place| self.at(place) == cell).count() as u32
    }

    /// The board string.
    pub fn board(&self) -> String {
        let symbol = |cell| match cell {
            Cell::Missing => '#',
            Cell::Empty => '-',
            Cell::Disc(Side::Black) => 'X',
            Cell::Disc(Side::White) => 'O',
        };
        let squares: String = self.places().map(|place| symbol(self.at(place))).collect();
        format!("{squares} {}", symbol(Cell::Disc(self.mover)))
    }

    fn outflanked(&self, (column, row): Place, across: i32, down: i32) -> Vec<Place> {
        let mut line = Vec::new();
        let mut next = (column + across, row + down);
        while self.at(next) == Cell::Disc(self.mover.other()) {
            line.push(next);
            next = (next.0 + across, next.1 + down);
        }
        if self.at(next) == Cell::Disc(self.mover) { line } else { Vec::new() }
    }

    fn placed(&self, place: Place, flips: &[Place]) -> Referee {
        let mut next = Referee { mover: self.mover.other(), passes_in_a_row: 0, ..*self };
        next.in_hand[self.mover as usize] -= 1;
        for &square in flips.iter().chain([&place]) {
            next.set(square, Cell::Disc(self.mover));
        }
        next
    }

    fn placements(&self) -> Vec<(String, Referee)> {
        if self.in_hand[self.mover as usize] == 0 {
            return Vec::new();
        }
        let empty = |place: &Place| self.at(*place) == Cell::Empty;
        let open_centre = self.centre().into_iter().filter(empty);
        let mut moves: Vec<_> = open_centre.map(|at| (name(at), self.placed(at, &[]))).collect();
        if !moves.is_empty() {
            return moves;
        }
        for place in self.places().filter(empty) {
            let mut all = Vec::new();
            for (direction, across, down) in DIRECTIONS {
                let line = self.outflanked(place, across, down);
                if self.one_way && !line.is_empty() {
                    moves.push((format!("{}:{direction}", name(place)), self.placed(place, &line)));
                }
                all.extend(line);
            }
            if !self.one_way && !all.is_empty() {
                moves.push((name(place), self.placed(place, &all)));
            }
        }
        moves
    }

    /// Each legal move as it is written, with the game after it; none once the game is over.
    pub fn moves(&self) -> Vec<(String, Referee)> {
        if self.passes_in_a_row == 2 {
            return Vec::new();
        }
        let mut moves = self.placements();
        let passed = Referee {
            mover: self.mover.other(),
            passes_in_a_row: self.passes_in_a_row + 1,
            ..*self
        };
        let may_pass = match self.passing {
            Passing::Forced => moves.is_empty() && !passed.placements().is_empty(),
            Passing::Forbidden => false,
            Passing::Free => true,
        };
        if may_pass {
            moves.push(("pass".into(), passed));
        }
        moves
    }

    /// The mover's score if the game ends here.
    pub fn result(&self) -> i32 {
        let [own, other, empty] =
            [Cell::Disc(self.mover), Cell::Disc(self.mover.other()), Cell::Empty]
                .map(|cell| self.count(cell) as i32);
        let score = own - other + (own - other).signum() * empty;
        if self.anti { -score } else { score }
    }

    /// The mover's score under perfect play.
    pub fn value(&self) -> i32 {
        self.value_within(-100, 100)
    }

    fn value_within(&self, mut lowest: i32, highest: i32) -> i32 {
        let moves = self.moves();
        if moves.is_empty() {
            return self.result().clamp(lowest, highest);
        }
        for (_, next) in moves {
            lowest = lowest.max(-next.value_within(-highest, -lowest));
            if lowest == highest {
                break;
            }
        }
        lowest
    }

    /// The number of lines of `depth` plies.
    pub fn perft(&self, depth: u32) -> u64 {
        let below = |depth| self.moves().iter().map(|(_, next)| next.perft(depth)).sum::<u64>();
        depth.checked_sub(1).map_or(1, below).max(1)
    }
}
