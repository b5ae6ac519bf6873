//! The state of an unfinished fit, so that it can go on after a kill.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::model::Model;
use super::{TrainError, patterns};
use crate::eval::layout::{Layout, Patterns};
use crate::game::Rules;
use crate::platform::frame::{Format, FrameError, Reader, Writer};
use crate::platform::storage;

const FORMAT: Format = Format { name: "checkpoint", signature: *b"OFLKCKPT", version: 2 };

/// How far a fit has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Place {
    pub(super) epochs: u32,
    /// Of the next epoch.
    pub(super) pieces: u32,
}

pub(super) struct Checkpoint {
    path: PathBuf,
    /// Words for the data and the settings; a checkpoint of any other fit is refused.
    fit: String,
    /// The words that version 1 may have for the same fit, where `*` stands for any.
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
    ) -> Result<Option<(Model, Place)>, TrainError> {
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
        let squares = rules.grid().count();
        let layout = match version {
            1 => patterns::first_layouts(rules).find(|layout| {
                (Model::state_size(layout, squares) + 1) * size_of::<f32>() == input.0.len()
            }),
            _ => Layout::new(rules, Patterns::read(&mut input).map_err(damaged)?),
        };
        let layout = layout.ok_or(FrameError::Damaged("its network does not fit the board"));
        let mut model = Model::zeros(layout.map_err(damaged)?, squares, linear)?;
        model.state().into_iter().try_for_each(|numbers| input.fill(numbers)).map_err(damaged)?;
        model.refresh();
        let epochs = input.one().map_err(damaged)?;
        let pieces = if version == 1 { 0 } else { input.one().map_err(damaged)? };
        Ok(Some((model, Place { epochs, pieces })))
    }

    fn is_of_this_fit(&self, version: u32, fit: &str) -> bool {
        let (words, wanted) = (fit.split(' '), self.first_fit.split(' '));
        match version {
            1 => {
                words.clone().count() == wanted.clone().count()
                    && words.zip(wanted).all(|(word, wanted)| wanted == "*" || word == wanted)
            }
            _ => fit == self.fit,
        }
    }

    pub(super) fn save(&self, model: &mut Model, place: Place) -> Result<(), TrainError> {
        let mut out = Writer::default();
        out.text(&self.fit);
        model.layout.patterns().write(&mut out);
        model.state().into_iter().for_each(|numbers| out.all(numbers));
        out.all(&[place.epochs, place.pieces]);
        storage::replace(&self.path, &FORMAT.frame(out)).map_err(TrainError::io(&self.path))
    }

    pub(super) fn remove(self) -> Result<(), TrainError> {
        fs::remove_file(&self.path).map_err(TrainError::io(&self.path))
    }
}
