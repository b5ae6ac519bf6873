//! The result of searching one position, as `solve` and `analyze` give it.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::fields::{move_names, seconds};
use super::{Carried, Kind, diagram};
use crate::engine::{Line, Report};
use crate::game::{Basis, Color, Position, Rules, Score};
use crate::record::{Answer, Format, Game};

pub(super) const COLUMNS: &str =
    "index,board,rules,empties,rank,move,score,basis,depth,nodes,seconds,expected,agrees,pv";
pub(super) const OTHER_FIELDS: &str = "lines,ply,played";
/// The moves of a solution that a table shows.
const TABLE_PLIES: usize = 8;

#[derive(Serialize, Deserialize)]
pub(crate) struct Searched {
    pub(crate) index: u64,
    board: String,
    pub(crate) rules: String,
    empties: u32,
    #[serde(flatten)]
    pub(crate) report: Report,
    /// The best score among the answers that came with the position.
    expected: Option<Score>,
    pub(crate) agrees: Option<bool>,
    #[serde(flatten)]
    pub(crate) step: Option<Step>,
    #[serde(flatten)]
    pub(super) carried: Carried,
}

/// Where a position is in its game, when all of them are searched.
#[derive(Serialize, Deserialize)]
pub(crate) struct Step {
    /// The moves before it, passes counted.
    pub(crate) ply: usize,
    /// The move that was made in it.
    pub(crate) played: Option<String>,
}

impl Searched {
    pub(crate) fn new(index: u64, position: &Position, report: &Report) -> Searched {
        Searched {
            index,
            board: position.to_string(),
            rules: position.rules().to_string(),
            empties: position.empties(),
            report: report.clone(),
            expected: None,
            agrees: None,
            step: None,
            carried: Carried::new(),
        }
    }

    pub(crate) fn checked(self, expected: Score, agrees: bool) -> Searched {
        Searched { expected: Some(expected), agrees: Some(agrees), ..self }
    }

    /// What differs between the rows of CSV.
    pub(super) fn rows(&self) -> Vec<Value> {
        let row = |(line, rank): (&Line, u32)| {
            let mut row = json!(line);
            row["rank"] = rank.into();
            row
        };
        self.report.lines.iter().zip(1..).map(row).collect()
    }

    fn position(&self) -> Option<Position> {
        Position::parse(&self.board, self.rules.parse().ok()?).ok()
    }

    /// A line of a test suite. Whoever reads it takes each answer for exact.
    pub(super) fn obf(&self) -> Result<String, String> {
        let mut game = Game::new(self.position().ok_or("its board cannot be read")?);
        for &Line { ref moves, score, basis, .. } in &self.report.lines {
            if basis != Basis::Exact {
                return Err(format!(
                    "OBF holds only exact scores, and the basis of this one is {basis}"
                ));
            }
            game.answers.extend(moves.first().map(|&played| Answer { played, score }));
        }
        game.to_text(Format::Obf).map(|line| line + "\n").map_err(|cause| cause.to_string())
    }

    pub(super) fn table(&self, kind: Kind, has_board: bool) -> String {
        let ply = self.step.as_ref().map_or(String::new(), |step| format!(".{}", step.ply));
        let plies = if kind == Kind::Solved { TABLE_PLIES } else { usize::MAX };
        let mut of_position = [
            format!("{}{ply}", self.index),
            self.empties.to_string(),
            self.report.nodes.to_string(),
            format!("{:.3}", seconds(self.report.elapsed)),
            self.agrees.map_or("", |agrees| if agrees { "ok" } else { "WRONG" }).into(),
        ];
        let row = |Line { moves, score, basis, depth }: &Line| {
            let (pv, basis) = (move_names(moves), &basis.to_string());
            let [index, empties, nodes, time, check] = std::mem::take(&mut of_position);
            let more = if pv.len() > plies { " ..." } else { "" };
            let line = pv[..pv.len().min(plies)].join(" ") + more;
            let first = pv.first().map_or("(none)", String::as_str);
            let (score, depth) = (score.to_string(), depth.to_string());
            table_row(
                kind,
                [&index, &empties, first, &score, basis, &depth, &nodes, &time, &check, &line],
            )
        };
        let board =
            has_board.then(|| self.position()).flatten().map(|it| format!("\n{}\n", diagram(&it)));
        self.report.lines.iter().map(row).chain(self.book_row(kind)).chain(board).collect()
    }

    /// The book's value, if `analyze --book` found one.
    fn book_row(&self, kind: Kind) -> Option<String> {
        let discs = |name: &str| Some(format!("{:+.2}", self.carried.get(name)?.as_f64()?));
        let (score, bounds) =
            (discs("book_score")?, [discs("book_lower")?, discs("book_upper")?].join(" to "));
        let first = self.carried.get("book_move")?.as_str().unwrap_or("(none)");
        Some(table_row(kind, ["", "", first, &score, "book", "", "", "", "", &bounds]))
    }
}

/// How a game ended, with the score for the side to move in one of its positions. Null if unknown.
pub(crate) fn game_result(searched: Option<(Position, &Game)>) -> Carried {
    let result = searched.and_then(|(at, game)| Some((at.side_to_move(), game.result()?)));
    let score = result.and_then(|(mover, result)| {
        result.score.map(|score| if mover == Color::Black { score } else { -score })
    });
    let winner = result.map(|(_, result)| {
        result.winner.map_or("draw".into(), |side| side.to_string().to_lowercase())
    });
    Carried::from_iter([("game_score".into(), json!(score)), ("game_winner".into(), json!(winner))])
}

pub(super) fn header(kind: Kind) -> String {
    table_row(
        kind,
        ["#", "empties", "move", "score", "basis", "depth", "nodes", "seconds", "check", "line"],
    )
}

fn table_row(kind: Kind, cells: [&str; 10]) -> String {
    let [index, empties, first, score, basis, depth, nodes, seconds, check, line] = cells;
    let check = if kind == Kind::Solved { format!("{check:<5}  ") } else { String::new() };
    let row = format!(
        "{index:>5} {empties:>7}  {first:<6} {score:>6}  {basis:<12} {depth:>5} {nodes:>13} \
         {seconds:>9}  {check}{line}"
    );
    format!("{}\n", row.trim_end())
}

/// What the searches of a table add up to.
#[derive(Default)]
pub(crate) struct Sums {
    positions: u64,
    nodes: u64,
    seconds: f64,
    checked: u64,
    agreed: u64,
    pub(crate) rules: BTreeSet<String>,
}

impl Sums {
    pub(crate) fn add(&mut self, nodes: u64, seconds: f64, agrees: Option<bool>) {
        self.positions += 1;
        self.nodes = self.nodes.saturating_add(nodes);
        self.seconds += seconds;
        self.checked += u64::from(agrees.is_some());
        self.agreed += u64::from(agrees == Some(true));
    }

    pub(super) fn footer(&self) -> String {
        let Sums { positions, nodes, seconds, checked, agreed, .. } = *self;
        let rules = Vec::from_iter(self.rules.iter().cloned()).join(" and ");
        let is_usual = rules.is_empty() || rules == Rules::OTHELLO.to_string();
        let rules = if is_usual { String::new() } else { format!("; rules {rules}") };
        let plural = if positions == 1 { "" } else { "s" };
        let checks =
            if checked > 0 { format!(" {agreed} of {checked} answers agree,") } else { "".into() };
        format!(
            "total: {positions} position{plural},{checks} {nodes} nodes, {seconds:.3} seconds{rules}\n"
        )
    }
}
