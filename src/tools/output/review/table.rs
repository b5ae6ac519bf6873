//! A review for the terminal.

use super::graph::{Glyphs, graph};
use crate::game::{Color, Rules, Score};
use crate::record::plain_text;
use crate::study::review::{Accuracy, ReviewJson, VerdictJson, unsigned};

impl ReviewJson {
    pub(in crate::tools::output) fn table(&self, index: u64, glyphs: Glyphs) -> String {
        let mut lines = vec![format!("Game {index}: {}", self.title()), String::new()];
        lines.push(row(["#", "side", "move", "score", "best", "score", "loss", "basis", ""]));
        lines.extend(self.moves.iter().map(move_row));
        lines.push(String::new());
        lines.extend(graph(&self.moves, glyphs));
        lines.push(String::new());
        lines.extend(self.tallies());
        lines.extend([String::new(), format!("{}.", self.result)]);
        lines.extend(self.opening_sentence());
        lines.extend([self.turning_sentence(), self.depth_sentence(), String::new()]);
        lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
    }

    /// A few lines, with the `count` costliest mistakes.
    pub(crate) fn summary(&self, count: usize) -> Vec<String> {
        let mut faults = Vec::from_iter(self.moves.iter().filter(|turn| turn.mark.is_some()));
        faults.sort_by_key(|turn| std::cmp::Reverse(turn.loss));
        let faults = faults.into_iter().take(count).filter_map(VerdictJson::fault_sentence);
        let sentences = [self.turning_sentence(), self.depth_sentence()];
        self.tallies().into_iter().chain(faults).chain(sentences).collect()
    }

    fn tallies(&self) -> [String; 3] {
        let heading = "        moves  best  mistakes  blunders  discs lost  of them proved";
        let [black, white] =
            [Color::Black, Color::White].map(|it| tally_row(it, self.player(it).accuracy));
        [heading.into(), black, white]
    }

    fn title(&self) -> String {
        let player = |side| match &self.player(side).name {
            Some(name) => format!("{name} ({side})"),
            None => side.to_string(),
        };
        let parts = [
            Some(format!("{} against {}", player(Color::Black), player(Color::White))),
            self.event.clone(),
            self.date.clone(),
            (self.rules != Rules::OTHELLO).then(|| format!("rules {}", self.rules)),
        ];
        plain_text(&parts.into_iter().flatten().collect::<Vec<_>>().join(", ")).into_owned()
    }
}

fn row(cells: [&str; 9]) -> String {
    let [number, side, played, score, best, best_score, loss, basis, note] = cells;
    format!(
        "{number:>4}  {side:<5}  {played:<8} {score:>6}  {best:<6} {best_score:>6} {loss:>6}  \
         {basis:<12} {note}"
    )
}

fn move_row(turn: &VerdictJson) -> String {
    let is_best = turn.best == turn.played;
    let if_better = |text: String| if is_best { String::new() } else { text };
    let note = match turn.alternative.zip(turn.alternative_score) {
        _ if turn.turning_point => "<- the game turned".into(),
        None => "only move".into(),
        Some((other, score)) if is_best => format!("next: {other} {score}"),
        Some(_) if turn.least_loss == Some(Score::ZERO) => "may be as good".into(),
        Some(_) => String::new(),
    };
    row([
        &turn.number.to_string(),
        &turn.side.to_string(),
        &format!("{}{}", turn.played, turn.mark.as_deref().unwrap_or("")),
        &turn.score.to_string(),
        &if_better(turn.best.to_string()),
        &if_better(turn.best_score.to_string()),
        &if_better(unsigned(turn.loss)),
        &turn.basis.to_string(),
        &note,
    ])
}

fn tally_row(side: Color, accuracy: Accuracy) -> String {
    let Accuracy { moves, best_moves: best, mistakes, blunders, .. } = accuracy;
    let [loss, exact] = [accuracy.loss, accuracy.exact_loss].map(unsigned);
    format!("{side:<7} {moves:>5} {best:>5} {mistakes:>9} {blunders:>9} {loss:>11} {exact:>15}")
}
