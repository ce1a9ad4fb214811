//! What `compare` runs when it is not told.

use super::{Entrant, Instances, SetEntry};
use crate::catalog::AnyDomain;
use crate::{Spec, SpecError};

/// The domains of a bare `compare`.
pub(crate) const TOUR: [&str; 2] = ["ghosts", "cubes"];

/// The domain's sample, and a few generated instances that every default strategy solves in seconds.
pub(crate) fn sets(domain: &dyn AnyDomain) -> Result<Vec<SetEntry>, SpecError> {
    let name = domain.name();
    let builtin = domain.builtin_sets();
    let sample = builtin.iter().find(|set| set.name == "sample").or(builtin.first()).map(|set| {
        SetEntry::new(
            name,
            Instances::Files { inputs: vec![format!("builtin:{}", set.name).into()], seed: None },
        )
    });
    let generated = |count| SetEntry::new(name, Instances::Generated { seeds: vec![1], count });
    let generated = match name {
        _ if domain.families().is_empty() => None,
        "ghosts" => Some(generated(8).with("placement", "pass")),
        "cubes" => Some(generated(4).with("cost", "24..30")),
        _ => sample.is_none().then(|| generated(5)),
    };
    let sets: Vec<_> = sample.into_iter().chain(generated).collect();
    if sets.is_empty() {
        return Err(SpecError::new(format!(
            "{name} has no built-in set and no generator; name a file or a folder"
        )));
    }
    Ok(sets)
}

/// Blind search where it stands a chance. Beside other programs, only `auto`, to check and pace them.
pub(crate) fn strategies(domain: &dyn AnyDomain, beside_externals: bool) -> Vec<Entrant<Spec>> {
    let names: &[&str] = match domain.name() {
        _ if beside_externals => &["auto"],
        "grid" => &["astar", "mm", "bae", "auto"],
        "tiles" | "pancake" => &["astar", "idastar", "bae", "auto"],
        _ => &["bfs", "bibfs", "astar", "par-bfs"],
    };
    let here = |spec: Spec| Entrant { only: vec![domain.name().to_owned()], ..spec.into() };
    names.iter().map(|name| Spec::new(name)).filter(|spec| domain.resolve(spec).is_ok()).map(here).collect()
}
