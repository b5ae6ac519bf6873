//! Which protocol a session speaks.

use super::front_end::FrontEnd;
use super::{
    LoopError, Protocol, Session, cassio, cecp, edax, gtp, is_plain_square, nboard, split_word, uci,
};
use crate::game::Rules;

/// How the protocol is chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Choice {
    Given(Protocol),
    /// By the first command that any protocol knows.
    #[default]
    Detected,
    /// Likewise, but Edax's console prompts if no command comes, and takes `set` and a bare `go`.
    EdaxFlags,
    /// Likewise, and the console takes every command that it shares with another protocol.
    EdaxName,
}

impl Protocol {
    /// The protocol that a session starting with `line` speaks. Edax's console shares words such as
    /// `go` and `new` with the others, and gets them only as far as `choice` expects it.
    pub(super) fn detect(line: &str, choice: Choice, rules: Rules) -> Option<Protocol> {
        let is_expected = choice != Choice::Detected && rules == Rules::OTHELLO;
        let is_edaxs = rules == Rules::OTHELLO && edax::knows(line);
        match split_word(line).0 {
            // NBoard's `set` never comes first.
            word if is_expected && (word == "set" || line == "go") => Some(Protocol::Edax),
            word if is_expected
                && choice == Choice::EdaxName
                && (is_edaxs || edax::leaves_out(word)) =>
            {
                Some(Protocol::Edax)
            }
            "set" | "play" if is_edaxs => Some(Protocol::Edax),
            command if uci::knows(command) => Some(Protocol::Uci),
            "nboard" | "set" | "ping" => Some(Protocol::Nboard),
            "xboard" | "protover" | "new" => Some(Protocol::Xboard),
            word if cassio::is_prefix(word) => Some(Protocol::Cassio),
            _ if gtp::knows(line) => Some(Protocol::Gtp),
            _ if is_edaxs => Some(Protocol::Edax),
            _ => (!is_expected && gtp::resembles(line)).then_some(Protocol::Gtp),
        }
    }

    /// Refuses rules that the protocol has no words for.
    pub(super) fn front_end(self, session: &Session) -> Result<Box<dyn FrontEnd>, LoopError> {
        let rules = session.options.rules;
        let refuse = |name, takes| Err(LoopError::Rules(name, rules, takes));
        let square_boards = "square boards, without the one-way rule";
        Ok(match self {
            Protocol::Uci => Box::new(uci::Uci::new(session)),
            Protocol::Gtp if !is_plain_square(rules) => return refuse("GTP", square_boards),
            Protocol::Gtp => Box::new(gtp::Gtp::new(session)),
            Protocol::Nboard if !is_plain_square(rules) => return refuse("NBoard", square_boards),
            Protocol::Nboard => Box::new(nboard::Nboard::new(session)),
            Protocol::Xboard if rules.without_start() != Rules::OTHELLO => {
                return refuse("CECP", "othello, parallel and handicap");
            }
            Protocol::Xboard => Box::new(cecp::Cecp::new(session)),
            Protocol::Cassio if rules != Rules::OTHELLO => return refuse("Cassio", "othello"),
            Protocol::Cassio => Box::new(cassio::Cassio::default()),
            Protocol::Edax => {
                edax::check_rules(session).map(|()| Box::new(edax::Console::new()))?
            }
        })
    }
}
