//! The course of a game as a bar chart in text: a column for each move, Black's lead upward.

use crate::study::review::VerdictJson;

/// Rows on each side of the axis.
const ROWS: i32 = 4;
/// The discs that a row may stand for.
const ROW_DISCS: [i32; 7] = [1, 2, 4, 8, 12, 16, 25];
/// The width of the labels and the vertical axis.
const MARGIN: usize = 13;

#[derive(Clone, Copy)]
pub(crate) struct Glyphs {
    full: char,
    lower_half: char,
    upper_half: char,
    horizontal: char,
    vertical: char,
}

impl Glyphs {
    pub(crate) const BLOCKS: Glyphs =
        Glyphs {
            full: '█', lower_half: '▄', upper_half: '▀', horizontal: '─', vertical: '│'
        };
    pub(crate) const ASCII: Glyphs =
        Glyphs { full: '#', lower_half: '.', upper_half: '\'', horizontal: '-', vertical: '|' };
}

pub(super) fn graph(moves: &[VerdictJson], glyphs: Glyphs) -> Vec<String> {
    let scores: Vec<f64> = moves.iter().map(|each| each.score_for_black().discs()).collect();
    let mut lines = bars(&scores, glyphs);
    let (mut ticks, turning_point) =
        (String::new(), moves.iter().position(|turn| turn.turning_point));
    for (column, turn) in moves.iter().enumerate() {
        let is_labelled = column == 0 || (turn.number % 10 == 0 && ticks.len() < column);
        if is_labelled {
            ticks = format!("{ticks:column$}{}", turn.number);
        }
    }
    lines.push(format!("{:>11}  {ticks}", "move"));
    lines.extend(turning_point.map(|column| format!("{:1$}^ turned", "", MARGIN + column)));
    lines
}

fn bars(scores: &[f64], glyphs: Glyphs) -> Vec<String> {
    let largest = scores.iter().fold(0.0, |largest: f64, score| largest.max(score.abs()));
    let fits = |&discs: &i32| f64::from(discs * ROWS) >= largest;
    let row_discs = ROW_DISCS.into_iter().find(fits).unwrap_or(ROW_DISCS[ROW_DISCS.len() - 1]);
    let line = |row: i32| {
        let cell = |score: &f64| {
            let halves = (2.0 * score / f64::from(row_discs)).round() as i32 * row.signum();
            match halves - 2 * (row.abs() - 1) {
                _ if row == 0 => glyphs.horizontal,
                2.. => glyphs.full,
                1 if row > 0 => glyphs.lower_half,
                1 => glyphs.upper_half,
                _ => ' ',
            }
        };
        let leader = if row.abs() < ROWS { "" } else { ["White", "Black"][usize::from(row > 0)] };
        let label = if row == 0 { "0".into() } else { format!("+{}", row.abs() * row_discs) };
        let cells: String = scores.iter().map(cell).collect();
        format!("{leader:<6}{label:>5} {}{cells}", glyphs.vertical)
    };
    (-ROWS..=ROWS).rev().map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::{Glyphs, bars};

    #[test]
    fn bars_rise_for_black_and_hang_for_white() {
        let expected = [
            "Black    +8 |  #  ",
            "         +6 |  #  ",
            "         +4 | .#  ",
            "         +2 | ##  ",
            "          0 |-----",
            "         +2 |   '#",
            "         +4 |    #",
            "         +6 |     ",
            "White    +8 |     ",
        ];
        assert_eq!(bars(&[0.0, 3.0, 8.0, -1.0, -4.0], Glyphs::ASCII), expected);
    }
}
