//! What is amiss in a player's own lines.

use serde_json::json;

use super::counted;
use crate::game::Color;
use crate::record::Game;
use crate::study::repertoire::{Gap, Weakness};

/// How many replies each table shows.
const GAPS_SHOWN: usize = 15;

pub(crate) struct Audit {
    pub(crate) side: Color,
    pub(crate) lines: usize,
    /// The Umigame number of the start, if the book has that.
    pub(crate) lines_to_know: Option<u64>,
    pub(crate) weaknesses: Vec<Weakness>,
    pub(crate) gaps: Vec<Gap>,
}

fn transcript(line: &Game) -> String {
    line.moves().map(|played| played.to_string()).collect()
}

fn weakness_row(Weakness { line, verdict }: &Weakness) -> String {
    let mark = verdict.fault().map_or("", |fault| fault.mark());
    let (played, loss, best) =
        (format!("{}{mark}", verdict.played), verdict.loss().discs(), verdict.best().0);
    let doubt = if verdict.may_be_sound() { "  (may be as good)" } else { "" };
    format!("{loss:>7.2}  {played:<5} {best:<5} {:<9} {}{doubt}", verdict.basis, transcript(line))
}

fn gap_row(Gap { line, reply, games: [games, all], loss, answer, .. }: &Gap) -> String {
    let share = if *all > 0 {
        format!("{:.0}%", 100.0 * *games as f64 / *all as f64)
    } else {
        String::new()
    };
    let loss = loss.map_or(String::new(), |loss| format!("{:.2}", loss.discs()));
    let (answer, lines) =
        answer.map(|(best, lines)| (best.to_string(), lines.to_string())).unwrap_or_default();
    format!(
        "{games:>7} {share:>6}  {reply:<5} {loss:>6}  {answer:<6} {lines:>5}  {}",
        transcript(line)
    )
}

impl Audit {
    pub(crate) fn text(&self) -> String {
        let mut rows =
            vec![format!("{}'s repertoire has {}.", self.side, counted(self.lines as u64, "line"))];
        rows.extend(self.lines_to_know.map(|lines| {
            format!(
                "To hold the value against best play takes {}, as far as the book goes.",
                counted(lines, "line")
            )
        }));
        if self.weaknesses.is_empty() {
            rows.push("\nNo move loses a disc or more.".into());
        } else {
            rows.push("\nMoves that lose discs:\n   loss  move  best  basis     after".into());
            rows.extend(self.weaknesses.iter().map(weakness_row));
        }
        for (is_past_end, title) in
            [(false, "Replies without an answer"), (true, "Replies past the end of a line")]
        {
            let gaps =
                Vec::from_iter(self.gaps.iter().filter(|gap| gap.is_past_end == is_past_end));
            if !gaps.is_empty() {
                rows.push(format!("\n{title}:\n  games  share  reply  loses  answer lines  after"));
                rows.extend(gaps.iter().take(GAPS_SHOWN).map(|gap| gap_row(gap)));
                let more = gaps.len().saturating_sub(GAPS_SHOWN);
                rows.extend((more > 0).then(|| format!("and {more} more, which --json lists")));
            }
        }
        rows.iter().map(|row| format!("{}\n", row.trim_end())).collect()
    }

    pub(crate) fn json(&self) -> String {
        let weakness = |Weakness { line, verdict }: &Weakness| {
            let mut object = json!(verdict);
            object["line"] = transcript(line).into();
            object
        };
        let gap = |gap: &Gap| {
            json!({
                "line": transcript(&gap.line),
                "move": gap.reply,
                "games": gap.games[0],
                "games_here": gap.games[1],
                "loss": gap.loss,
                "answer": gap.answer.map(|(best, _)| best),
                "umigame": gap.answer.map(|(_, lines)| lines),
                "past_end": gap.is_past_end,
            })
        };
        let object = json!({
            "side": self.side,
            "lines": self.lines,
            "umigame": self.lines_to_know,
            "losses": Vec::from_iter(self.weaknesses.iter().map(weakness)),
            "uncovered": Vec::from_iter(self.gaps.iter().map(gap)),
        });
        format!("{object}\n")
    }
}
