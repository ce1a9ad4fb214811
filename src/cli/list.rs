//! `statelab list`: what is on offer.

use std::io::{self, Write};

use super::Failure;
use crate::catalog::AnyDomain;
use crate::problem::Guarantee;
use crate::{Catalog, Offer};

/// Show the domains, strategies, heuristics, generators and built-in sets
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  statelab list
  statelab list ghosts")]
pub(super) struct List {
    /// Show only this domain
    domain: Option<String>,
}

impl List {
    pub(super) fn run(&self, catalog: &Catalog) -> Result<(), Failure> {
        let domains = match &self.domain {
            Some(name) => vec![catalog.find(name)?],
            None => catalog.domains().collect(),
        };
        let is_common = |offer: &Offer| domains.iter().all(|domain| domain.strategies().contains(&offer));
        let out = &mut io::stdout().lock();
        writeln!(out, "Strategies, written name[:key=value,...]")?;
        write_offers(out, 2, domains[0].strategies().into_iter().filter(|offer| is_common(offer)))?;
        for domain in &domains {
            write_domain(
                out,
                *domain,
                domain.strategies().into_iter().filter(|offer| !is_common(offer)).collect(),
            )?;
        }
        Ok(())
    }
}

fn write_domain(out: &mut impl Write, domain: &dyn AnyDomain, own_strategies: Vec<&Offer>) -> io::Result<()> {
    writeln!(out, "\nDomain {}: {}", domain.name(), domain.offer().about)?;
    if !domain.offer().options.is_empty() {
        writeln!(out, "  reader options")?;
        write_options(out, 4, domain.offer())?;
    }
    if !own_strategies.is_empty() {
        writeln!(out, "  strategies of its own")?;
        write_offers(out, 4, own_strategies)?;
    }
    writeln!(out, "  heuristics, written h=NAME; the first is the default")?;
    for heuristic in domain.heuristics() {
        let caveat = match heuristic.guarantee {
            Guarantee::Inadmissible => " (inadmissible)",
            Guarantee::Admissible => " (may be inconsistent)",
            Guarantee::Consistent => "",
        };
        write_row(out, 4, &heuristic.name, &format!("{}{caveat}", heuristic.about))?;
    }
    write_families(out, domain.families())?;
    if !domain.builtin_sets().is_empty() {
        writeln!(out, "  built-in sets")?;
    }
    domain
        .builtin_sets()
        .iter()
        .try_for_each(|set| write_row(out, 4, &format!("builtin:{}", set.name), set.about))
}

/// An option that several families have alike is shown once, after them.
fn write_families(out: &mut impl Write, mut families: Vec<Offer>) -> io::Result<()> {
    let Some(mut shared) = families.first().cloned() else { return Ok(()) };
    shared
        .options
        .retain(|option| families.len() > 1 && families.iter().all(|family| family.options.contains(option)));
    families.iter_mut().for_each(|family| family.options.retain(|option| !shared.options.contains(option)));
    writeln!(out, "  families for `generate`, written name[:key=value,...]; the first is the default")?;
    write_offers(out, 4, &families)?;
    if !shared.options.is_empty() {
        writeln!(out, "    options of every family")?;
    }
    write_options(out, 6, &shared)
}

fn write_offers<'a>(
    out: &mut impl Write,
    indent: usize,
    offers: impl IntoIterator<Item = &'a Offer>,
) -> io::Result<()> {
    offers.into_iter().try_for_each(|offer| {
        write_row(out, indent, &offer.name, &offer.about)?;
        write_options(out, indent + 2, offer)
    })
}

/// Each option with its choices, the default first, or else with its default.
fn write_options(out: &mut impl Write, indent: usize, offer: &Offer) -> io::Result<()> {
    offer.options.iter().try_for_each(|option| {
        let values = match &option.default {
            _ if !option.choices.is_empty() => option.choices.join("|"),
            Some(default) => default.clone(),
            None => "...".to_owned(),
        };
        write_row(out, indent, &format!("{}={values}", option.key), &option.about)
    })
}

fn write_row(out: &mut impl Write, indent: usize, name: &str, about: &str) -> io::Result<()> {
    writeln!(out, "{:indent$}{name:width$} {about}", "", width = 26 - indent)
}
