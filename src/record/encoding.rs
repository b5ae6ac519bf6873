//! Bytes into text. A file has one encoding, settled at its first line that is not ASCII.

use std::collections::HashSet;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use super::RecordError;
use super::error::malformed;

/// So many different characters of several bytes leave no doubt about their encoding.
const ENOUGH_CHARACTERS: usize = 20;

#[derive(Default)]
pub(super) struct LineDecoder {
    /// By the user, or by a byte-order mark.
    pub(super) given: Option<&'static Encoding>,
    /// By SGF's `CA`, in each game of a collection anew.
    declared: Option<&'static Encoding>,
    settled: Option<&'static Encoding>,
    guessed: Option<&'static Encoding>,
    /// A guess that rests on little.
    pub(super) assumed: Option<&'static Encoding>,
}

impl LineDecoder {
    /// `ahead` gives the text that follows, if a guess needs it.
    pub(super) fn decode(
        &mut self,
        line: &[u8],
        ahead: impl FnOnce() -> Vec<u8>,
    ) -> Result<String, RecordError> {
        if let Some(declared) = declared_in(line).filter(|&found| self.declared != Some(found)) {
            (self.declared, self.settled) = (Some(declared), None);
        }
        if self.given.or(self.settled).is_none() && !line.is_ascii() {
            // An editor saves as UTF-8, or away from it, without changing what a file declares.
            let known = str::from_utf8(line).ok().map(|_| UTF_8);
            let known = known.or(self.declared.filter(|&it| it != UTF_8)).or(self.guessed);
            self.settled = known.or_else(|| self.guess(&[line, b"\n", &ahead()].concat()));
        }
        let encoding = self.given.or(self.settled).unwrap_or(UTF_8);
        // UTF-16 has been made UTF-8 on its way here, with U+FFFD for what did not decode.
        let text = match encoding.is_ascii_compatible() {
            true => encoding.decode_without_bom_handling_and_without_replacement(line),
            false => Some(String::from_utf8_lossy(line)).filter(|text| !text.contains('\u{FFFD}')),
        };
        // DOS ends a file with Ctrl-Z.
        text.map(|text| text.trim_matches(['\u{FEFF}', '\u{1A}']).into()).ok_or_else(|| {
            let name = encoding.name();
            malformed(format!(
                "this is not {name}, so reading stops here; name the encoding with --encoding"
            ))
        })
    }

    fn guess(&mut self, text: &[u8]) -> Option<&'static Encoding> {
        self.guessed = declared_in(text).filter(|&it| it != UTF_8).or_else(|| {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(text, false);
            let guess = detector.guess(None, Utf8Detection::Deny);
            let seen: HashSet<char> =
                guess.decode(text).0.chars().filter(|c| !c.is_ascii()).collect();
            self.assumed =
                (guess.is_single_byte() || seen.len() < ENOUGH_CHARACTERS).then_some(guess);
            Some(guess)
        });
        self.guessed
    }
}

fn declared_in(text: &[u8]) -> Option<&'static Encoding> {
    let label = &text[memchr::memmem::find(text, b"CA[")? + 3..];
    let encoding = Encoding::for_label(&label[..memchr::memchr(b']', label)?]);
    encoding.filter(|encoding| encoding.is_ascii_compatible())
}

pub(crate) fn encoding_named(label: &str) -> Result<&'static Encoding, &'static str> {
    // Windows' own names for its code pages are no labels.
    let label = match label.to_ascii_lowercase().replace("latin-", "latin").as_str() {
        "cp932" => "shift_jis".into(),
        "cp936" => "gbk".into(),
        "cp949" => "euc-kr".into(),
        "cp950" => "big5".into(),
        other => String::from(other),
    };
    let encoding = Encoding::for_label_no_replacement(label.as_bytes());
    encoding.ok_or("expected an encoding such as utf-8, shift_jis, windows-1252 or utf-16le")
}
