//! Plans and searches as pictures, for the terminal and as SVG.
//!
//! A domain says once how it looks, in a [`Drawing`](crate::domains::Drawing). Nothing here knows a domain.

mod colour;
mod film;
mod heat;
#[cfg(feature = "cli")]
pub(crate) mod svg;
#[cfg(feature = "cli")]
pub(crate) mod terminal;

pub(crate) use film::Film;
pub(crate) use heat::{Survey, Trace};

/// One case, ready to be drawn.
pub(crate) struct Figure {
    pub(crate) title: String,
    pub(crate) subject: Subject,
}

pub(crate) enum Subject {
    Plan(Film),
    Searches(Survey),
}

/// How time is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum View {
    /// Routes on a map; any other plan step by step.
    Summary,
    Steps,
    Animation,
}
