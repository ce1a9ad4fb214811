//! The built-in generic strategies, by name.

use super::entry::Entry;
use crate::domains::Domain;
use crate::search::{AStar, Bae, Bfs, BiBfs, IdaStar, Mm, Store, Tie};
use crate::{Offer, Spec, SpecError};

pub(super) fn register<D: Domain>(entry: &mut Entry<D>) {
    const STORE: &str = "a hash table, or a few bits for every possible state";
    let sequential = |name, about| Offer::new(name, about).choice("store", &["hash", "dense"], STORE);
    let parallel =
        |name, about| Offer::new(name, about).choice("store", &["dashmap", "dense"], STORE).parallel();
    let split = |offer: Offer| {
        offer.option(
            "backward-depth",
            None,
            "search exactly this deep from the goals, not the smaller side first",
        )
    };

    entry.add_strategy(sequential("bfs", "breadth-first search"), true, bfs);
    entry.add_strategy(
        split(sequential("bibfs", "bidirectional BFS, a whole layer at a time")),
        false,
        bibfs,
    );
    entry.add_strategy(parallel("par-bfs", "BFS with each layer shared among threads"), true, bfs);
    entry.add_strategy(
        split(parallel("par-bibfs", "bidirectional BFS with each layer shared among threads")),
        false,
        bibfs,
    );
    let best_first = |name, about, ties| {
        Offer::new(name, about).informed().choice("tie", ties, "which goes first among equal priorities")
    };
    entry.add_strategy(best_first("astar", "A*", &["high-g", "low-g"]), false, |spec| {
        Ok(AStar::new().tie(tie(spec)))
    });
    entry.add_strategy(
        Offer::new("idastar", "iterative-deepening A*, in almost no memory").informed().option(
            "threads",
            Some("1"),
            "how many threads search",
        ),
        false,
        |spec| Ok(IdaStar::new().threads(spec.parse("threads")?.unwrap_or(1))),
    );
    entry.add_strategy(
        best_first(
            "mm",
            "MM with the epsilon rule: two searches that meet in the middle",
            &["low-g", "high-g"],
        ),
        false,
        |spec| Ok(Mm::new().tie(tie(spec))),
    );
    entry.add_strategy(
        best_first("bae", "BAE*: two searches that correct each other's heuristic", &["high-g", "low-g"])
            .choice("side", &["alternate", "smaller"], "take turns, or expand the shorter open list"),
        false,
        bae,
    );
}

fn tie(spec: &Spec) -> Tie {
    if spec.get("tie") == Some("low-g") { Tie::LowG } else { Tie::HighG }
}

fn bae(spec: &Spec) -> Result<Bae, SpecError> {
    let search = Bae::new().tie(tie(spec));
    Ok(if spec.get("side") == Some("smaller") { search.smaller_side_first() } else { search })
}

fn store(spec: &Spec) -> Store {
    if spec.get("store") == Some("dense") { Store::Dense } else { Store::Hash }
}

fn bfs(spec: &Spec) -> Result<Bfs, SpecError> {
    let search = Bfs::new().store(store(spec));
    Ok(spec.parse("threads")?.into_iter().fold(search, Bfs::threads))
}

fn bibfs(spec: &Spec) -> Result<BiBfs, SpecError> {
    let search = spec.parse("threads")?.into_iter().fold(BiBfs::new().store(store(spec)), BiBfs::threads);
    Ok(spec.parse("backward-depth")?.into_iter().fold(search, BiBfs::backward_depth))
}
