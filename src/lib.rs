//! Compare optimal state-space search strategies, from instance to CSV to table.

pub mod input;
mod spec;

pub use spec::{Spec, SpecError};
