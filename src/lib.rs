//! Compare optimal state-space search strategies, from instance to CSV to table.

// Parts of the crate exist only for the command line; the default build checks that all of it is used.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod audit;
pub mod catalog;
#[cfg(feature = "cli")]
mod cli;
pub mod domains;
#[cfg(feature = "cli")]
mod experiment;
#[path = "../generators/mod.rs"]
pub mod generators;
pub mod input;
mod picture;
pub mod problem;
mod progress;
#[cfg(feature = "report")]
mod record;
#[cfg(feature = "report")]
mod report;
pub mod search;
mod spec;
mod system;
mod units;

pub use catalog::Catalog;
pub use spec::{Offer, Spec, SpecError};
