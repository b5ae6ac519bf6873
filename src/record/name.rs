//! Names of players and events, compared whatever their case, accents or order of words.

/// WTHOR cuts a player's name off after this many letters.
const CUT_AT: usize = 19;

#[derive(Clone, Debug)]
pub(crate) struct Name {
    /// In lower case and without accents, in the order written.
    words: Vec<String>,
    may_be_cut: bool,
}

impl Name {
    pub(crate) fn new(written: &str) -> Name {
        let mut folded = String::with_capacity(written.len());
        for letter in written.chars() {
            // Kanji and the like stay as they are: many of them sound the same.
            let is_alphabet = matches!(letter, '\u{80}'..'\u{2E80}' | '\u{FF01}'..='\u{FF5E}');
            match is_alphabet.then(|| deunicode::deunicode_char(letter)).flatten() {
                Some(plain) => folded.push_str(plain),
                None => folded.push(letter),
            }
        }
        folded.retain(|letter| letter != '\'');
        let words = folded.split(|letter: char| !letter.is_alphanumeric());
        let mut words = Vec::from_iter(words.filter(|it| !it.is_empty()).map(str::to_lowercase));
        if words.is_empty() {
            words.push(written.trim().into());
        }
        Name { words, may_be_cut: written.chars().count() == CUT_AT }
    }

    /// Equal for all orders of the words. Numbers keep theirs, as in an engine's `depth=4 hash=8`.
    pub(crate) fn key(&self) -> Vec<String> {
        let mut words = self.words.clone();
        words.sort();
        words.extend(self.words.iter().filter(|word| word.parse::<u64>().is_ok()).cloned());
        words
    }

    /// Whether the two differ only in the order of their words, or only in their spaces.
    pub(crate) fn is(&self, other: &Name) -> bool {
        self.length() == other.length()
            && (self.key() == other.key() || self.words.concat() == other.words.concat())
    }

    /// [`Name::is`], which for most other names needs only a count of their letters.
    pub(crate) fn is_written(&self, written: &str) -> bool {
        let letters = written.bytes().filter(u8::is_ascii_alphanumeric).count();
        let differs = written.is_ascii() && letters > 0 && letters != self.length();
        !differs && self.is(&Name::new(written))
    }

    fn length(&self) -> usize {
        self.words.iter().map(String::len).sum()
    }

    /// Whether each word of `part` is some part of a word of this name.
    pub(crate) fn contains(&self, part: &Name) -> bool {
        part.words.iter().all(|wanted| self.words.iter().any(|word| word.contains(wanted)))
    }

    /// Whether each word of `part` is in this name.
    pub(crate) fn holds(&self, part: &Name) -> bool {
        let cut = self.words.last().filter(|_| self.may_be_cut && part.words.len() > 1);
        part.words.iter().all(|wanted| {
            // Japanese and Chinese names have no space to mark their words.
            let fits =
                |word: &String| word == wanted || !wanted.is_ascii() && word.contains(wanted);
            self.words.iter().any(fits) || cut.is_some_and(|cut| wanted.starts_with(cut))
        })
    }
}
