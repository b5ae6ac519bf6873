//! One engine entered once for each value of a setting.

use crate::game::quoted;

const PREFIX: &str = "sweep.";
/// Any other name after the prefix is that of an option.
const LIMITS: [&str; 6] = ["clock", "movetime", "depth", "nodes", "level", "ponder"];

/// One choice of a value from each of an engine's sweeps.
#[derive(Clone, Default)]
pub(super) struct Variant {
    pub(super) settings: Vec<String>,
    /// What it adds to the engine's name, such as ` Hash=16`.
    pub(super) suffix: String,
}

/// Every combination of the swept values among `settings`, up to `most` of them.
pub(super) fn variants(settings: &[String], most: usize) -> Result<Vec<Variant>, String> {
    let fixed = settings.iter().filter(|setting| !setting.starts_with(PREFIX));
    let mut variants = vec![Variant { settings: fixed.cloned().collect(), ..Variant::default() }];
    for sweep in settings.iter().filter_map(|setting| setting.strip_prefix(PREFIX)) {
        let (key, list) = sweep.split_once('=').ok_or("expected sweep.NAME=VALUE,VALUE")?;
        let name = key.strip_prefix("option.").unwrap_or(key);
        let kind = if LIMITS.contains(&key) { "" } else { "option." };
        let mut values = Vec::new();
        for item in list.split(',') {
            values.extend(expand(item.trim(), most)?);
            if variants.len() * values.len() > most {
                return Err(format!("the sweep makes more than {most} engines"));
            }
        }
        let with = |mut variant: Variant, value: &String| {
            variant.settings.push(format!("{kind}{name}={value}"));
            variant.suffix += &format!(" {name}={value}");
            variant
        };
        let each =
            |variant: &Variant| Vec::from_iter(values.iter().map(|it| with(variant.clone(), it)));
        variants = variants.iter().flat_map(each).collect();
    }
    Ok(variants)
}

/// A value, or the whole numbers of `FIRST..LAST[:STEP]`, of which one more than `most` is enough.
fn expand(item: &str, most: usize) -> Result<Vec<String>, String> {
    let is_number = |first: &str| first.parse::<f64>().is_ok();
    let Some((first, rest)) = item.split_once("..").filter(|(first, _)| is_number(first)) else {
        return if item.is_empty() {
            Err("a swept value is empty".into())
        } else {
            Ok(vec![item.into()])
        };
    };
    let (last, step) = rest.split_once(':').unwrap_or((rest, "1"));
    match (first.parse::<i64>(), last.parse::<i64>(), step.parse::<usize>()) {
        (Ok(first), Ok(last), Ok(step @ 1..)) if first <= last => {
            Ok((first..=last).step_by(step).take(most + 1).map(|it| it.to_string()).collect())
        }
        _ => {
            Err(format!("{} is not a rising range of whole numbers, such as 2..10:2", quoted(item)))
        }
    }
}
