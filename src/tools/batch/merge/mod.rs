//! The results of shards, back in input order.

mod layout;
mod spool;

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};

use self::layout::{Layout, Needs, Place};
use self::spool::Spool;
use super::{Output, Piece, Totals};
use crate::platform::storage::AtomicFile;
use crate::tools::jobs::{Failure, Outcome, is_standard_stream, spare_inputs, warn};
use crate::tools::output::{Format, Kind, Style};

/// How many missing items an error names.
const GAPS_NAMED: usize = 5;

pub(crate) struct Merge {
    /// With the format of JSON, results in CSV too are passed on as they are.
    pub(crate) output: Output,
    pub(crate) allow_gaps: bool,
    pub(crate) mixed_rules: bool,
}

impl Merge {
    pub(crate) fn run(&self, files: &[PathBuf]) -> Outcome {
        // Results that are passed on as they are lose nothing, and may replace one of the shards.
        let printed = self.output.file().filter(|_| !self.keeps_form());
        printed
            .into_iter()
            .chain(self.output.page.as_deref())
            .try_for_each(|path| spare_inputs(path, files))?;
        self.output.check(&[])?;
        let mut spool = Spool::new()?;
        let mut rules = BTreeSet::new();
        for path in files {
            let (name, added) = match is_standard_stream(path) {
                true => (Path::new("standard input"), spool.add(io::stdin().lock())),
                false => (&**path, File::open(path).and_then(|it| spool.add(BufReader::new(it)))),
            };
            added.map_err(|cause| Failure::in_file(name, cause))?;
            if let (Some(own), Some(earlier)) = (spool.rules.first(), rules.first())
                && spool.rules.is_disjoint(&rules)
                && !self.mixed_rules
            {
                let cause = format!("its rules are {own}, not {earlier}; --mixed-rules joins them");
                return Err(Failure::in_file(name, cause));
            }
            rules.append(&mut spool.rules);
        }
        if rules.len() > 1 && !self.mixed_rules {
            warn(format!(
                "the results have different rules: {}",
                Vec::from_iter(rules).join(" and ")
            ));
        }
        self.check(&spool.sort())?;
        let Some(path) = self.output.file() else {
            return self.write(spool, &mut BufWriter::new(io::stdout().lock()));
        };
        let in_file = |cause| Failure::in_file(path, cause);
        let mut file = AtomicFile::create(path).map_err(in_file)?;
        self.write(spool, &mut file)?;
        file.commit().map_err(in_file)
    }

    fn keeps_form(&self) -> bool {
        self.output.format == Format::Json && !self.output.by_player
    }

    fn write(&self, mut spool: Spool, out: &mut impl Write) -> Outcome {
        let Output { page, by_player, .. } = &self.output;
        let mut put = |bytes: &[u8]| match (out.write_all(bytes), self.output.file()) {
            (Err(cause), Some(path)) => Err(Failure::in_file(path, cause)),
            (written, _) => Ok(written?),
        };
        let Needs { kind, has_plies, has_errors, carried } = std::mem::take(&mut spool.needs);
        let kind = kind.unwrap_or(Kind::Solved);
        match spool.layout.take() {
            _ if kind == Kind::Reviewed && self.output.format == Format::Obf => {
                return Err(Failure::refused("only solved positions make OBF"));
            }
            Some(layout) if self.keeps_form() && page.is_none() => {
                put(layout.header().as_bytes())?;
                spool.into_texts()?.try_for_each(|text| put(&text?))?;
            }
            Some(Layout::Records) if kind == Kind::Reviewed || page.is_none() && !by_player => {
                let style = self.output.style(kind, has_plies, has_errors);
                let (style, mut totals) =
                    (Style { carried: carried.into(), ..style }, Totals::default());
                put(style.header().as_bytes())?;
                for text in spool.into_texts()? {
                    let record = serde_json::from_slice(&text?).map_err(Failure::refused)?;
                    let piece =
                        Piece::of(&record, &style, page.is_some()).map_err(Failure::refused)?;
                    put(piece.text.as_bytes())?;
                    totals.add(piece);
                }
                put(totals.footer(&style).as_bytes())?;
                page.as_deref().map(|path| totals.page.save(path)).transpose()?;
            }
            Some(Layout::Records) => {
                return Err(Failure::refused("only reviews make a page, or totals by player"));
            }
            _ => return Err(Failure::refused("only results of --json can take another form")),
        }
        Ok(out.flush()?)
    }

    /// `places` are in order.
    fn check(&self, places: &[Place]) -> Outcome {
        let mut indices = Vec::from_iter(places.iter().map(|place| place.0));
        indices.dedup();
        let Some(&last) = indices.last() else {
            return Err(Failure::refused("the files hold no results"));
        };
        if let Some(pair) =
            places.windows(2).find(|pair| pair[0] == pair[1] || pair[0] == (pair[1].0, None))
        {
            return Err(Failure::refused(format!(
                "item {} has two results: a shard is given twice, or these are of different runs",
                pair[0].0
            )));
        }
        let gaps = (1..last).filter(|index| indices.binary_search(index).is_err());
        let named: Vec<String> = gaps.take(GAPS_NAMED).map(|index| index.to_string()).collect();
        if named.is_empty() || self.allow_gaps {
            return Ok(());
        }
        let missing = last - indices.iter().filter(|&&index| index > 0).count() as u64;
        let more = if missing > named.len() as u64 { ", ..." } else { "" };
        Err(Failure::refused(format!(
            "no result for {missing} of {last} items ({}{more}): add the missing shard, \
             or give --allow-gaps if those items were refused",
            named.join(", ")
        )))
    }
}
