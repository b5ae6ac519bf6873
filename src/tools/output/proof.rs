//! How a proof stands, and what one of its tasks has found.

use indicatif::{HumanCount, HumanDuration};
use serde_json::json;

use super::counted;
use super::fields::seconds;
use crate::game::{Basis, Score};
use crate::tools::prove::{Answer, Finding, Status};

fn verdict(status: &Status) -> String {
    let played = status.best.map_or("(none)".into(), |played| played.to_string());
    let outcome = match status.score.cmp(&Score::ZERO) {
        _ if status.basis != Basis::Wld => status.score.to_string(),
        std::cmp::Ordering::Less => "loses".into(),
        std::cmp::Ordering::Equal => "draws".into(),
        std::cmp::Ordering::Greater => "wins".into(),
    };
    format!("{played} {outcome} ({})", status.basis)
}

pub(crate) fn status(status: &Status, json: bool) -> String {
    let Status { position, bounds: [lower, upper], tasks_done, tasks_open, tasks_ready, .. } =
        *status;
    if json {
        let object = json!({
            "board": position.to_string(),
            "rules": position.rules().to_string(),
            "empties": position.empties(),
            "move": status.best.map(|played| played.to_string()),
            "score": status.score,
            "basis": status.basis.to_string(),
            "lower": lower,
            "upper": upper,
            "task_size": status.task_size,
            "tasks_done": tasks_done,
            "tasks_open": tasks_open,
            "tasks_ready": tasks_ready,
            "nodes": status.nodes,
            "planning_nodes": status.planning_nodes,
            "seconds": seconds(status.time),
            "nodes_left": status.nodes_left,
            "seconds_left": seconds(status.time_left),
        });
        return object.to_string();
    }
    let mut lines = vec![
        format!("position  {position} ({})", position.rules()),
        format!("best      {}", verdict(status)),
        format!("proved    from {lower} to {upper}"),
        format!("tasks     {tasks_done} done, {tasks_open} open, {tasks_ready} of them ready"),
        format!("nodes     {}", HumanCount(status.nodes)),
    ];
    if !status.is_proved() {
        lines.push(format!("left      about {} on one thread", HumanDuration(status.time_left)));
    }
    lines.join("\n")
}

/// One line, for a run on `threads` threads.
pub(crate) fn progress(status: &Status, threads: usize) -> String {
    let [lower, upper] = status.bounds;
    format!(
        "{}, {lower} to {upper}, {} done, {} open, about {} left",
        verdict(status),
        counted(status.tasks_done, "task"),
        status.tasks_open,
        HumanDuration(status.time_left / threads as u32)
    )
}

pub(crate) fn answer(name: &str, answer: &Answer, json: bool) -> String {
    let (finding, bounds) = match answer.finding {
        Finding::Proved(bounds) => ("proved", Some(bounds)),
        Finding::Likely { bounds, .. } => ("likely", Some(bounds)),
        Finding::GaveUp => ("gave up", None),
    };
    let bounds = bounds.map(|bounds| bounds.map(|bound| Score::from(bound.centidiscs())));
    if json {
        let [lower, upper] = [0, 1].map(|end| bounds.map(|bounds| bounds[end]));
        let object = json!({
            "task": name,
            "finding": finding,
            "lower": lower,
            "upper": upper,
            "nodes": answer.nodes,
            "seconds": (f64::from(answer.seconds) * 1e6).round() / 1e6,
        });
        return object.to_string();
    }
    let bounds = bounds.map_or(String::new(), |[lower, upper]| format!(" from {lower} to {upper}"));
    format!("{name}: {finding}{bounds}, {} nodes", answer.nodes)
}

/// A whole line.
pub(crate) fn task(name: &str, json: bool) -> String {
    if json { format!("{}\n", json!({ "task": name })) } else { format!("{name}\n") }
}
