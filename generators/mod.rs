//! Instance generators and built-in sets.

pub(crate) mod grid;

use std::collections::BTreeMap;

/// Which instances to generate.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Request {
    pub(crate) seed: u64,
    pub(crate) count: usize,
    /// `family` (a spec), `size`, `agents` and the rest, as the user wrote them.
    pub(crate) parameters: BTreeMap<String, String>,
}

/// A set that `builtin:NAME` names.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BuiltinSet {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    /// The set in its domain's format.
    pub(crate) text: fn() -> String,
    /// Its known answers, as a `.out` file has them. Only ever used to check a solver.
    pub(crate) answers: Option<&'static str>,
}

pub(crate) const GHOSTS_SETS: &[BuiltinSet] = &[BuiltinSet {
    name: "sample",
    about: "the example of the statement (ICPC Asia Tokyo 2007)",
    text: || include_str!("sets/ghosts-sample.in").to_owned(),
    answers: Some(include_str!("sets/ghosts-sample.out")),
}];

pub(crate) const CUBES_SETS: &[BuiltinSet] = &[BuiltinSet {
    name: "sample",
    about: "the example of the statement (ICPC Asia Yokohama 2006)",
    text: || include_str!("sets/cubes-sample.in").to_owned(),
    answers: Some(include_str!("sets/cubes-sample.out")),
}];
