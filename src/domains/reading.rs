//! What a domain's reader fills in.

use super::Domain;
use crate::Spec;
use crate::input::{InputError, Line, Source};

/// The instances read from one input so far, with the user's options for reading them.
#[derive(Debug)]
pub struct Reading<I> {
    options: Spec,
    pub(crate) instances: Vec<I>,
    pub(crate) cases: Vec<CaseInfo>,
    pub(crate) notes: Vec<String>,
}

/// What a file says about an instance, beside the instance itself.
#[derive(Clone, Debug, Default)]
pub(crate) struct CaseInfo {
    /// Where it begins; 0 if it is from no file.
    pub(crate) line: usize,
    pub(crate) name: Option<Box<str>>,
    /// The optimal cost that the file claims, and by how much its rounding may be off.
    pub(crate) expected: Option<(f64, f64)>,
}

impl<I> Reading<I> {
    pub(crate) fn new(options: Spec) -> Self {
        Self { options, instances: Vec::new(), cases: Vec::new(), notes: Vec::new() }
    }

    /// The options in the domain's [`offer`](super::Domain::offer), with their defaults filled in.
    pub fn options(&self) -> &Spec {
        &self.options
    }

    /// Adds the instance that begins at `line`.
    pub fn push(&mut self, line: Line<'_>, instance: I) -> &mut Self {
        self.instances.push(instance);
        self.cases.push(CaseInfo { line: line.number(), ..CaseInfo::default() });
        self
    }

    /// Names the instance added last. Without a name, an instance goes by its position, from 1.
    pub fn named(&mut self, name: &str) -> &mut Self {
        if let Some(case) = self.cases.last_mut() {
            case.name = Some(name.into());
        }
        self
    }

    /// Has answers to the instance added last checked against `cost`, as printed, give or take `tolerance`.
    /// A cost of -1 says that there is no plan.
    pub fn expecting(&mut self, cost: f64, tolerance: f64) -> &mut Self {
        if let Some(case) = self.cases.last_mut() {
            case.expected = Some((cost, tolerance));
        }
        self
    }

    /// Tells the user about something in `line` that is no error, such as a title that was skipped.
    pub fn note(&mut self, line: Line<'_>, message: &str) {
        let located = line.error(message).to_string();
        self.notes.extend(located.lines().next().map(str::to_owned));
    }
}

/// Every instance of `source`, read with the domain's default options.
pub fn read_instances<D: Domain>(domain: &D, source: &Source) -> Result<Vec<D::Instance>, InputError> {
    let offer = domain.offer();
    let options = offer.resolve(&Spec::new(&offer.name));
    let mut reading =
        Reading::new(options.map_err(|error| InputError::new(source.name(), error.to_string()))?);
    domain.read(source, &mut reading)?;
    Ok(reading.instances)
}

/// Reads `text` with the default options.
#[cfg(test)]
pub(crate) fn read_text<D: super::Domain>(domain: &D, text: &str) -> Result<Reading<D::Instance>, String> {
    let offer = domain.offer();
    let mut reading = Reading::new(offer.resolve(&Spec::new(&offer.name)).unwrap());
    domain
        .read(&crate::input::Source::new("test.in", text), &mut reading)
        .map_err(|error| error.to_string())?;
    Ok(reading)
}
