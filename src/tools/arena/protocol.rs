//! The protocols that engines are run over, and what each can say.

use std::fmt;
use std::str::FromStr;

use super::Limit;
use crate::game::{Color, Outline, Position, Rules, quoted};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Protocol {
    Uci,
    Gtp,
    NBoard,
    XBoard,
    Ugi,
    Edax,
    Cassio,
}

impl Protocol {
    const ALL: [Protocol; 7] = {
        use Protocol::*;
        [Uci, Ugi, Gtp, NBoard, XBoard, Edax, Cassio]
    };

    /// Takes out of `limit` the parts that the protocol has no words for, and returns them. Which
    /// times can be told depends on the engine, so they are checked once it has started.
    pub(crate) fn split_unsupported(self, limit: &mut Limit) -> Option<Limit> {
        let mut rest = Limit::default();
        if !matches!(self, Protocol::Uci | Protocol::Ugi) {
            rest.nodes = limit.nodes.take();
            rest.ponder = self != Protocol::XBoard && std::mem::take(&mut limit.ponder);
            rest.depth = limit.depth.take_if(|_| self == Protocol::Gtp);
        }
        (rest != Limit::default()).then_some(rest)
    }

    /// Refuses a game from `start` that the protocol cannot describe, and says what it can.
    pub(crate) fn check_start(self, start: &Position) -> Result<(), String> {
        let rules = start.rules();
        let square = Rules { width: rules.width, height: rules.width, ..Rules::OTHELLO };
        let occupied = start.disc_bits(Color::Black) | start.disc_bits(Color::White);
        let (fits, range) = match self {
            Protocol::Uci | Protocol::Ugi => return Ok(()),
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
            Protocol::XBoard | Protocol::Edax | Protocol::Cassio => {
                (rules.without_start() == Rules::OTHELLO, "8x8 Othello, parallel and handicap")
            }
        };
        if fits { Ok(()) } else { Err(format!("{self} cannot express {rules}, only {range}")) }
    }
}

impl FromStr for Protocol {
    type Err = String;

    fn from_str(text: &str) -> Result<Protocol, String> {
        let name = text.to_ascii_lowercase().replace("cecp", "xboard");
        Protocol::ALL.into_iter().find(|protocol| protocol.to_string() == name).ok_or_else(|| {
            let all = Protocol::ALL.map(|protocol| protocol.to_string()).join(", ");
            format!("unknown protocol {}; the protocols are {all}", quoted(text))
        })
    }
}

impl fmt::Display for Protocol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Protocol::Uci => "uci",
            Protocol::Gtp => "gtp",
            Protocol::NBoard => "nboard",
            Protocol::XBoard => "xboard",
            Protocol::Ugi => "ugi",
            Protocol::Edax => "edax",
            Protocol::Cassio => "cassio",
        })
    }
}
