//! The protocols that engines are run over, and what each can say.

use std::fmt;
use std::str::FromStr;

use crate::game::{Color, Outline, Position, Rules, quoted};
use crate::tools::arena::Limit;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Protocol {
    Uci,
    Gtp,
    NBoard,
    XBoard,
}

impl Protocol {
    /// Takes out of `limit` the parts that the protocol has no words for, and returns them.
    pub(crate) fn split_unsupported(self, limit: &mut Limit) -> Option<Limit> {
        let mut rest = Limit::default();
        if matches!(self, Protocol::Gtp | Protocol::NBoard) {
            rest.ponder = std::mem::take(&mut limit.ponder);
        }
        match self {
            Protocol::Uci => {}
            Protocol::Gtp => {
                rest.move_time = limit.move_time.take_if(|time| time.subsec_nanos() != 0);
                (rest.depth, rest.nodes) = (limit.depth.take(), limit.nodes.take());
            }
            Protocol::NBoard => {
                (rest.move_time, rest.nodes) = (limit.move_time.take(), limit.nodes.take());
            }
            Protocol::XBoard => rest.nodes = limit.nodes.take(),
        }
        (rest != Limit::default()).then_some(rest)
    }

    /// Refuses a game from `start` that the protocol cannot describe, and says what it can.
    pub(crate) fn check_start(self, start: &Position) -> Result<(), String> {
        let rules = start.rules();
        let square = Rules { width: rules.width, height: rules.width, ..Rules::OTHELLO };
        let occupied = start.disc_bits(Color::Black) | start.disc_bits(Color::White);
        let (fits, range) = match self {
            Protocol::Uci => return Ok(()),
            Protocol::Gtp if rules.without_start() != square => {
                (false, "square boards, parallel and handicap")
            }
            // Discs can be added to the starting four, but not taken away.
            Protocol::Gtp if rules.centre() & !occupied != 0 => {
                return Err("gtp cannot set up a board with an empty centre square".into());
            }
            Protocol::Gtp => return Ok(()),
            Protocol::NBoard => {
                let outline = match rules.outline {
                    Outline::Octagon => Outline::Octagon,
                    _ => Outline::Rectangle,
                };
                let ggf_type = Rules { anti: rules.anti, outline, ..square };
                (
                    rules.width.is_multiple_of(2) && rules.without_start() == ggf_type,
                    "even square boards, octagon, anti, parallel and handicap",
                )
            }
            Protocol::XBoard => {
                (rules.without_start() == Rules::OTHELLO, "8x8 Othello, parallel and handicap")
            }
        };
        if fits { Ok(()) } else { Err(format!("{self} cannot express {rules}, only {range}")) }
    }
}

impl FromStr for Protocol {
    type Err = String;

    fn from_str(text: &str) -> Result<Protocol, String> {
        match text.to_ascii_lowercase().as_str() {
            "uci" => Ok(Protocol::Uci),
            "gtp" => Ok(Protocol::Gtp),
            "nboard" => Ok(Protocol::NBoard),
            "xboard" | "cecp" => Ok(Protocol::XBoard),
            _ => Err(format!(
                "unknown protocol {}; the protocols are uci, gtp, nboard and xboard",
                quoted(text)
            )),
        }
    }
}

impl fmt::Display for Protocol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Protocol::Uci => "uci",
            Protocol::Gtp => "gtp",
            Protocol::NBoard => "nboard",
            Protocol::XBoard => "xboard",
        })
    }
}
