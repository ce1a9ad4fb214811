//! This module's parsers, for the fuzzer.

use std::hint::black_box;
use std::path::Path;

use super::results::Manifest;
use super::{Experiment, Instances, Plan, Result, answers};
use crate::Catalog;
use crate::input::Source;

/// Reads and plans an experiment, with a built-in set in place of all that it names outside itself.
pub(crate) fn plan(catalog: &Catalog, file: &Path) -> Result<()> {
    let mut experiment = Experiment::read(file)?;
    experiment.externals.clear();
    for set in &mut experiment.sets {
        if matches!(set.instances, Instances::Generated { .. }) {
            set.options = Default::default();
        }
        set.options.fixed.remove("map");
        set.options.swept.remove("map");
        let builtin = catalog.find(&set.domain)?.builtin_sets()[0].name;
        set.instances = Instances::Files { inputs: vec![format!("builtin:{builtin}").into()], seed: None };
    }
    black_box(Plan::new(catalog, &experiment, false)?.planned());
    Ok(())
}

pub(crate) fn manifest(file: &Path) -> Result<()> {
    Manifest::of(file.parent().unwrap(), None).map(drop)
}

pub(crate) fn answers(source: &Source) -> Result<()> {
    let read = answers::read(source, 3)?;
    assert_eq!(answers::read(&Source::new("written", answers::write(&read)), 3), Ok(read));
    Ok(())
}
