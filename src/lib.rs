//! Compare optimal state-space search strategies, from instance to CSV to table.

pub mod input;
#[cfg(feature = "report")]
#[allow(dead_code, unused_imports)]
mod record;
#[cfg(feature = "report")]
#[allow(dead_code, unused_imports)]
mod report;
mod spec;

pub use spec::{Spec, SpecError};
