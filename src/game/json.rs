//! The game's values in JSON and the like, spelled as the command's `--json` spells them.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Basis, Move, Position, Rules, Score, Square};

macro_rules! written_as_text {
    ($($name:ty),*) => {$(
        /// As its text.
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }
    )*};
}

macro_rules! read_from_text {
    ($($name:ty),*) => {$(
        /// From its text.
        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<$name, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(Error::custom)
            }
        }
    )*};
}

// A position's text does not tell its rules, so it cannot be read back alone.
written_as_text!(Basis, Move, Position, Rules, Square);
read_from_text!(Move, Rules, Square);

/// From its text.
impl<'de> Deserialize<'de> for Basis {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Basis, D::Error> {
        let text = String::deserialize(deserializer)?;
        let selective = text.strip_prefix("selective ").and_then(|percent| percent.parse().ok());
        let plain = [Basis::Exact, Basis::Wld, Basis::Estimate, Basis::Book, Basis::Bound];
        let plain = || plain.into_iter().find(|basis| basis.to_string() == text);
        let unknown = || Error::custom(format!("{} is no basis of a score", super::quoted(&text)));
        selective.map(Basis::Selective).or_else(plain).ok_or_else(unknown)
    }
}

/// As a number of discs, without decimals where it is whole.
impl Serialize for Score {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.centidiscs() % 100 {
            0 if serializer.is_human_readable() => serializer.serialize_i32(self.rounded()),
            _ => serializer.serialize_f64(self.discs()),
        }
    }
}

/// From a number of discs.
impl<'de> Deserialize<'de> for Score {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Score, D::Error> {
        Ok(Score::from_centidiscs((f64::deserialize(deserializer)? * 100.0).round() as i32))
    }
}
