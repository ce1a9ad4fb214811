//! Where an entry stands in its file, for errors that show only when it is used.

use std::fmt::Display;
use std::sync::Arc;

use crate::experiment::Error;
use crate::input::{InputError, Source};

/// The default is the command line.
#[derive(Clone, Debug, Default)]
pub(in crate::experiment) struct Origin(Option<Arc<Place>>);

#[derive(Debug)]
struct Place {
    source: Arc<Source>,
    offset: usize,
    /// The entry's keys and values, with their offsets.
    words: Vec<(String, usize)>,
}

impl Origin {
    pub(super) fn new(source: &Arc<Source>, offset: usize, words: Vec<(String, usize)>) -> Self {
        Self(Some(Arc::new(Place { source: Arc::clone(source), offset, words })))
    }

    /// Points at the last key or value of the entry that the complaint quotes, or else at the entry.
    pub(in crate::experiment) fn error(&self, message: impl Display) -> Error {
        let message = message.to_string();
        let Some(place) = &self.0 else { return Error(message) };
        let (first_line, rest) = message.split_at(message.find('\n').unwrap_or(message.len()));
        let complaint = first_line.split("; ").next().unwrap_or_default();
        let quoted = complaint.split('`').skip(1).step_by(2).collect::<Vec<_>>();
        let find =
            |quote: &str| place.words.iter().find(|(word, _)| word == quote).map(|&(_, offset)| offset);
        let option = quoted.iter().find_map(|quote| find(quote.split_once('=')?.0));
        let offset = option.or_else(|| quoted.iter().rev().find_map(|quote| find(quote)));
        Error(format!("{}{rest}", error_at(&place.source, offset.unwrap_or(place.offset), first_line)))
    }
}

pub(super) fn error_at(source: &Source, offset: usize, message: impl Into<String>) -> InputError {
    let (before, after) = source.text().split_at(source.text().floor_char_boundary(offset));
    let start = before.rsplit('\n').next().unwrap_or_default();
    let line = format!("{start}{}", after.split('\n').next().unwrap_or_default());
    InputError::new(source.name(), message)
        .at_line(before.matches('\n').count() + 1, &line)
        .column(start.chars().count() + 1)
}
