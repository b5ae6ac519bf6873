//! A review as a game that other programs open.
//!
//! The review signs what it adds, so that a later one can replace just that. Whatever a person has
//! changed since then no longer fits its signature, and stays as theirs.

use super::{Fault, Review, ReviewJson, Verdict, VerdictJson};
use crate::game::{Color, Move};
use crate::record::{Game, Nag, NodeId, Notes, Tags};

/// The checksum of the review's line in a comment. On a move, the mark that it gave may follow.
const SIGNATURE: &str = "RV";
/// On the first move of a better line: the checksum of its moves.
const LINE: &str = "RL";
/// The score that the record had before its first review, from Black's side.
const OWN_SCORE: &str = "OV";
const HEADING: &str = "Reviewed by Outflank.";

impl Review {
    /// The game with the review's score on each move. Each mistake has a mark, a comment and the
    /// better line as a variation, and the game's comment lists them all.
    ///
    /// All that the game had stays, but for the notes of an earlier review.
    pub fn annotated_game(&self) -> Game {
        self.annotated_for(None)
    }

    /// Whether the review's scores take the place of the players' own.
    #[cfg(feature = "tools")]
    pub(crate) fn replaces_scores(&self) -> bool {
        let mut scores = self.game().move_scores().skip(self.from_ply);
        !is_reviewed(self.game()) && scores.any(|score| score.is_some())
    }

    /// With `only`, the other side's mistakes are left out.
    pub(crate) fn annotated_for(&self, only: Option<Color>) -> Game {
        let (mut game, json) = (self.game().clone(), ReviewJson::new(self, only));
        let was_reviewed = is_reviewed(&game);
        remove_review(&mut game);
        let nodes = Vec::from_iter(game.main_line());
        for verdict in &self.moves {
            let Some(&[before, at]) = nodes.get(verdict.ply..verdict.ply + 2) else { continue };
            let notes = game.notes_mut(at);
            if let Some(own) = notes.score.replace(verdict.score).filter(|_| !was_reviewed) {
                let own = if verdict.side() == Color::Black { own } else { -own };
                notes.other.push(OWN_SCORE, &own.discs().to_string());
            }
            if let Some(fault) =
                verdict.fault().filter(|_| only.is_none_or(|it| it == verdict.side()))
            {
                note_fault(notes, verdict, fault);
                add_better_line(&mut game, before, verdict);
            }
        }
        let faults = json.moves.iter().filter_map(VerdictJson::fault_sentence);
        let verdict = [HEADING.into(), json.depth_sentence(), json.turning_sentence()];
        let sentences = verdict.into_iter().filter(|it| !it.is_empty()).chain(faults);
        let line = Vec::from_iter(sentences).join(" ");
        add_line(game.comment.get_or_insert_default(), &mut game.tags, &line, "");
        game
    }
}

fn is_reviewed(game: &Game) -> bool {
    game.comment.as_ref().is_some_and(|it| it.contains(HEADING))
        || game.tags.get(SIGNATURE).is_some()
}

fn checksum(text: &str) -> String {
    format!("{:08x}", crc32fast::hash(text.as_bytes()))
}

fn line_checksum(game: &Game, end: NodeId) -> String {
    checksum(&String::from_iter(game.moves_to(end).iter().map(Move::to_string)))
}

fn add_line(comment: &mut String, tags: &mut Tags, line: &str, mark: &str) {
    comment.extend([if comment.is_empty() { "" } else { "\n" }, line]);
    tags.push(SIGNATURE, &(checksum(line) + mark));
}

/// Takes out the signed line of a comment, and returns the mark that came with it.
fn remove_line(comment: &mut String, tags: &mut Tags) -> Option<Nag> {
    let signature = tags.get(SIGNATURE)?.to_owned();
    let (sum, mark) = signature.split_at_checked(8)?;
    *comment = Vec::from_iter(comment.lines().filter(|line| checksum(line) != sum)).join("\n");
    tags.remove(SIGNATURE);
    Nag::parse(mark)
}

/// A person's own mark on the move is not contradicted.
fn note_fault(notes: &mut Notes, verdict: &Verdict, fault: Fault) {
    let is_marked = notes.nags.iter().any(|nag| nag.symbol().is_some());
    let mark = if is_marked { "" } else { fault.mark() };
    notes.nags.extend(Nag::parse(mark));
    let (loss, best) = (super::unsigned(verdict.loss()), verdict.best().0);
    add_line(&mut notes.comment, &mut notes.other, &format!("Loses {loss} against {best}."), mark);
}

/// Unless a variation begins with that move already.
fn add_better_line(game: &mut Game, before: NodeId, verdict: &Verdict) {
    let (best, score) = verdict.best();
    if game.children(before).any(|child| game.move_at(child) == Some(best)) {
        return;
    }
    let mut place = (before, verdict.position);
    for &played in verdict.alternative.iter().flat_map(|line| &line.moves) {
        let Ok(next) = game.append(place, played) else { break };
        place = next;
    }
    if let Some(first) = game.children(before).last().filter(|_| place.0 != before) {
        let sum = line_checksum(game, place.0);
        let notes = game.notes_mut(first);
        notes.score = Some(score);
        notes.other.push(LINE, &sum);
    }
}

fn remove_review(game: &mut Game) {
    let mut comment = game.comment.take().unwrap_or_default();
    remove_line(&mut comment, &mut game.tags);
    game.comment = Some(comment).filter(|comment| !comment.is_empty());
    for at in Vec::from_iter(game.main_line()) {
        let notes = game.notes_mut(at);
        remove_line(&mut notes.comment, &mut notes.other).map(|mark| notes.nags.remove(&mark));
        for first in Vec::from_iter(game.children(at).skip(1)) {
            let Some(sum) = game.notes(first).other.get(LINE).map(str::to_owned) else { continue };
            game.notes_mut(first).other.remove(LINE);
            let end = std::iter::successors(Some(first), |&at| game.children(at).next()).last();
            let is_touched = game.notes(first).has_own_work() || game.has_own_work_after(first);
            if !is_touched && end.is_some_and(|end| line_checksum(game, end) == sum) {
                game.remove(first);
            }
        }
    }
}
