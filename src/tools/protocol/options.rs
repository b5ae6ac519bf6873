//! The options of a session: the engine's own, and those that the front ends act on.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use super::Answer;
use crate::book::Book;
use crate::engine::options::{OPTIONS, OptionKind, parse_number, parse_switch, same_name};
use crate::engine::{Engine, Setting};
use crate::game::Rules;

const MULTI_PV: &str = "MultiPV";
const OWN_BOOK: &str = "OwnBook";
pub(super) const PONDER: &str = "Ponder";
pub(super) const RULES: &str = "Rules";
/// Above the number of moves in any position, under the `one-way` rule too.
const LINES: RangeInclusive<u64> = 1..=500;

/// The values that an option takes, with the one in force.
pub(super) enum Value {
    Number(u64, RangeInclusive<u64>),
    Switch(bool),
    Text(String),
    Path(String),
}

pub(super) struct Options {
    pub(super) lines: usize,
    pub(super) ponder: bool,
    pub(super) rules: Rules,
    /// The rules as given, so that `holes=random` follows a later `Seed`.
    rule_words: String,
    seed: u64,
    /// The values that the engine has accepted.
    given: HashMap<&'static str, String>,
    /// Whether `OwnBook` is off unless some option of the book has been set.
    book_needs_request: bool,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            lines: 1,
            ponder: false,
            rules: Rules::OTHELLO,
            rule_words: Rules::OTHELLO.to_string(),
            seed: 0,
            given: HashMap::new(),
            book_needs_request: false,
        }
    }
}

impl Options {
    /// On an error every option keeps its value.
    pub(super) fn set(&mut self, engine: &mut Engine, name: &str, value: &str) -> Answer {
        if same_name(name, MULTI_PV) {
            self.lines = parse_number(MULTI_PV, value, LINES)? as usize;
        } else if same_name(name, PONDER) {
            self.ponder = parse_switch(PONDER, value)?;
        } else if same_name(name, RULES) {
            self.rules = self.parse_rules(value)?;
            self.rule_words = value.into();
        } else {
            let setting = Setting::parse(name, value)?;
            engine.configure(setting.clone())?;
            if let Setting::Seed(seed) = setting {
                self.seed = seed;
                self.rules = self.parse_rules(&self.rule_words)?;
            }
            let spec = OPTIONS.iter().find(|spec| same_name(spec.name, name));
            self.given.extend(spec.map(|spec| (spec.name, value.into())));
            self.settle_book(engine)?;
        }
        Ok(())
    }

    /// Plays from a book that has no file of our own.
    pub(super) fn set_book(&mut self, engine: &mut Engine, book: Book) -> Answer {
        engine.configure(Setting::Book(book))?;
        self.given.insert("BookFile", String::new());
        self.settle_book(engine)
    }

    /// Edax has no book of its own, so its low levels are weak from the first move.
    pub(super) fn use_book_only_on_request(&mut self, engine: &mut Engine) -> Answer {
        self.book_needs_request = true;
        self.settle_book(engine)
    }

    fn uses_book(&self) -> bool {
        let is_requested = ["BookFile", "BookVariety"].iter().any(|it| self.given.contains_key(it));
        let given = self.given.get(OWN_BOOK).and_then(|value| parse_switch(OWN_BOOK, value).ok());
        given.unwrap_or(is_requested || !self.book_needs_request)
    }

    fn settle_book(&self, engine: &mut Engine) -> Answer {
        Ok(engine.configure(Setting::OwnBook(self.uses_book()))?)
    }

    /// The rules that a game record must have, if the user chose any.
    pub(super) fn chosen_rules(&self) -> Option<Rules> {
        Some(self.rules).filter(|&rules| rules != Rules::OTHELLO)
    }

    pub(super) fn parse_rules(&self, words: &str) -> Answer<Rules> {
        Ok(Rules::parse(words, self.seed)?)
    }

    /// Every option with its value in force, which a GUI then shows as the default: one that
    /// sends its defaults back must not undo the command line.
    pub(super) fn list(&self) -> Vec<(&'static str, Value)> {
        let of_engine = OPTIONS.iter().map(|spec| {
            let given = self.given.get(spec.name).map_or("", String::as_str);
            let value = match &spec.kind {
                OptionKind::Number { default, range, .. } => {
                    Value::Number(given.parse().unwrap_or(*default), range.clone())
                }
                _ if spec.name == OWN_BOOK => Value::Switch(self.uses_book()),
                OptionKind::Switch { default, .. } => {
                    Value::Switch(parse_switch(spec.name, given).unwrap_or(*default))
                }
                OptionKind::Path { .. } => Value::Path(given.into()),
            };
            (spec.name, value)
        });
        let own = [
            (MULTI_PV, Value::Number(self.lines as u64, LINES)),
            (PONDER, Value::Switch(self.ponder)),
            (RULES, Value::Text(self.rule_words.clone())),
        ];
        of_engine.chain(own).collect()
    }
}
