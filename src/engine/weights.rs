//! The weights that an engine evaluates with.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use super::EngineError;
use crate::eval::Evaluator;
use crate::game::Rules;

/// The numbers of the evaluation, for [`Setting::Weights`](crate::Setting::Weights). Clones share
/// their memory, so many engines can use what was read once.
///
/// Weights that were read serve the rules that they suit, and the built-in ones serve the others.
///
/// ```
/// use outflank::{LocalEngine, Position, Setting, Weights};
///
/// let weights = Weights::from_bytes(&std::fs::read("data/6x6.weights")?)?;
/// let rules = "6x6".parse()?;
/// assert!(weights.check(rules).is_ok() && weights.check(Default::default()).is_err());
///
/// let mut engine = LocalEngine::with([Setting::Weights(weights)])?;
/// assert!(engine.evaluate(&Position::start(rules)).discs().abs() < 10.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Weights(Source);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
enum Source {
    #[default]
    BuiltIn,
    General,
    Loaded(Loaded),
}

#[derive(Clone)]
struct Loaded {
    /// What a message calls them.
    name: String,
    evaluator: Arc<Evaluator>,
}

impl Weights {
    /// The weights that come with the library, which are the default.
    pub const BUILT_IN: Weights = Weights(Source::BuiltIn);
    /// An evaluation on general principles, which needs no training and suits all rules.
    pub const GENERAL: Weights = Weights(Source::General);

    /// Reads a weights file. The name `general` stands for [`Weights::GENERAL`].
    pub fn open(path: impl AsRef<Path>) -> Result<Weights, EngineError> {
        match path.as_ref() {
            path if path == Path::new(Evaluator::GENERAL) => Ok(Weights::GENERAL),
            path => Weights::loaded(format!("EvalFile {}", path.display()), Evaluator::load(path)),
        }
    }

    /// Reads the contents of a weights file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Weights, EngineError> {
        Weights::loaded("the weights file".into(), Evaluator::from_bytes(bytes))
    }

    fn loaded(
        name: String,
        read: Result<Evaluator, impl fmt::Display>,
    ) -> Result<Weights, EngineError> {
        let evaluator = read.map_err(|cause| EngineError::BadFile(format!("{name}: {cause}")))?;
        Ok(Weights(Source::Loaded(Loaded { name, evaluator: Arc::new(evaluator) })))
    }

    /// An error if they were made for other rules, so that the built-in weights would serve.
    pub fn check(&self, rules: Rules) -> Result<(), EngineError> {
        match &self.0 {
            Source::Loaded(Loaded { name, evaluator }) if !evaluator.suits(&rules) => {
                let own = evaluator.rules;
                Err(EngineError::BadFile(format!("{name}: it is for the rules {own}, not {rules}")))
            }
            _ => Ok(()),
        }
    }

    /// The evaluation for `rules`, which `kept` holds until the rules change.
    pub(super) fn serve<'a>(
        &self,
        rules: Rules,
        kept: &'a mut Option<(Rules, Evaluator)>,
    ) -> &'a Evaluator {
        kept.take_if(|(served, _)| *served != rules);
        &kept.get_or_insert_with(|| (rules, self.evaluator(rules))).1
    }

    fn evaluator(&self, rules: Rules) -> Evaluator {
        match &self.0 {
            Source::General => Evaluator::general(rules),
            Source::Loaded(it) if it.evaluator.suits(&rules) => Evaluator::clone(&it.evaluator),
            _ => Evaluator::built_in(rules),
        }
    }
}

impl fmt::Debug for Loaded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

/// Only a clone is equal.
impl PartialEq for Loaded {
    fn eq(&self, other: &Loaded) -> bool {
        Arc::ptr_eq(&self.evaluator, &other.evaluator)
    }
}

impl Eq for Loaded {}
