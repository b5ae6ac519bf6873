//! The state of an unfinished fit, so that it can go on after a kill.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::model::Model;
use super::{TrainError, layered};
use crate::eval::Judge;
use crate::eval::weights_file::{read_layout, write_patterns};
use crate::game::Rules;
use crate::platform::frame::{Format, Reader, Writer};
use crate::platform::storage;

const FORMAT: Format = Format { name: "checkpoint", signature: *b"OFLKCKPT", version: 3 };

/// How far a fit has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Place {
    pub(super) epochs: u32,
    /// Of the next epoch.
    pub(super) pieces: u32,
}

/// What a fit had learned.
pub(super) enum Saved {
    Model(Box<Model>),
    /// Before version 3.
    Layered(Judge),
}

pub(super) struct Checkpoint {
    path: PathBuf,
    /// Words for the data and the settings, where `*` stands for any. Another fit's checkpoint is refused.
    fit: String,
    /// The words that version 1 may have for the same fit.
    first_fit: String,
}

impl Checkpoint {
    pub(super) fn beside(weights: &Path, fit: String, first_fit: String) -> Checkpoint {
        let mut path = weights.as_os_str().to_owned();
        path.push(".checkpoint");
        Checkpoint { path: path.into(), fit, first_fit }
    }

    /// `None` if there is no checkpoint.
    pub(super) fn restore(
        &self,
        rules: &Rules,
        linear: bool,
    ) -> Result<Option<(Saved, Place)>, TrainError> {
        let bytes = match fs::read(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            read => read.map_err(TrainError::io(&self.path))?,
        };
        let damaged = |flaw| TrainError::frame(&self.path)(flaw);
        let (version, mut input) = FORMAT.open_versioned(&mut Reader(&bytes)).map_err(damaged)?;
        if !self.is_of_this_fit(version, &input.text::<String>().map_err(damaged)?) {
            let cause = "it belongs to a fit with other data or flags; delete it to start afresh";
            return Err(TrainError::io(&self.path)(io::Error::other(cause)));
        }
        let saved = if version < 3 {
            Saved::Layered(layered::from_checkpoint(&mut input, version, rules).map_err(damaged)?)
        } else {
            let layout = read_layout(&mut input, rules).map_err(damaged)?;
            let mut model = Model::zeros(layout, rules.grid().count(), linear)?;
            let (rows, parts) = model.state();
            input.fill(rows).map_err(damaged)?;
            parts.into_iter().try_for_each(|numbers| input.fill(numbers)).map_err(damaged)?;
            Saved::Model(Box::new(model))
        };
        let epochs = input.one().map_err(damaged)?;
        let pieces = if version == 1 { 0 } else { input.one().map_err(damaged)? };
        Ok(Some((saved, Place { epochs, pieces })))
    }

    fn is_of_this_fit(&self, version: u32, fit: &str) -> bool {
        let wanted = if version == 1 { &self.first_fit } else { &self.fit };
        let (words, wanted) = (fit.split(' '), wanted.split(' '));
        words.clone().count() == wanted.clone().count()
            && words.zip(wanted).all(|(word, wanted)| wanted == "*" || word == wanted)
    }

    pub(super) fn save(&self, model: &mut Model, place: Place) -> Result<(), TrainError> {
        let mut out = Writer::default();
        out.text(&self.fit);
        write_patterns(&mut out, &model.layout.patterns);
        let (rows, parts) = model.state();
        out.all(rows);
        parts.into_iter().for_each(|numbers| out.all(numbers));
        out.all(&[place.epochs, place.pieces]);
        storage::replace(&self.path, &FORMAT.frame(out)).map_err(TrainError::io(&self.path))
    }

    pub(super) fn remove(self) -> Result<(), TrainError> {
        fs::remove_file(&self.path).map_err(TrainError::io(&self.path))
    }
}
