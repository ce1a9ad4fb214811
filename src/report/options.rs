//! What a user can choose about a report.

use super::study::Condition;

#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    /// The strategy that ratios are taken against; by default the first that solved anything.
    pub(crate) baseline: Option<String>,
    /// The strategy that scatter plots set against the baseline; by default the best of the others.
    pub(crate) versus: Option<String>,
    /// Short specs of the strategies to keep; all if empty.
    pub(crate) strategies: Vec<String>,
    pub(crate) conditions: Vec<Condition>,
    /// The usual tables if empty.
    pub(crate) tables: Vec<TableKind>,
    /// One table for each list of parameters; every swept parameter in turn if empty.
    pub(crate) group_by: Vec<Vec<String>>,
    /// The usual columns if empty.
    pub(crate) columns: Vec<Field>,
    pub(crate) metric: Metric,
    pub(crate) mean: Mean,
    /// By default, each domain has the one that all its strategies are timed by.
    pub(crate) clock: Option<Clock>,
    /// Seeds the bootstrap.
    pub(crate) seed: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub(crate) enum TableKind {
    /// A row for each strategy
    Summary,
    /// The summary for each value of a swept parameter
    Groups,
    /// Speed-up and efficiency by number of threads
    Scaling,
    /// Wins, ties and losses
    Pairwise,
    /// A row for each instance, with the strategies side by side
    Matrix,
    /// A row for each instance and strategy
    Instances,
    /// Every wrong, crashed or missing run
    Problems,
}

/// A column of the summary, group and instance tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub(crate) enum Field {
    #[cfg_attr(feature = "cli", value(alias = "coverage", alias = "status"))]
    Solved,
    Cost,
    Expanded,
    Generated,
    Stored,
    BelowOptimal,
    Time,
    Spread,
    Setup,
    Search,
    Cpu,
    Memory,
    Rate,
    GeneratedRate,
    #[cfg_attr(feature = "cli", value(alias = "speedup"))]
    Ratio,
    Excess,
    Unsolved,
}

/// Something measured in every run. Less is better.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub(crate) enum Metric {
    #[default]
    Time,
    Expanded,
    Generated,
    Stored,
    BelowOptimal,
    Memory,
    #[cfg_attr(feature = "cli", value(skip))]
    Setup,
    #[cfg_attr(feature = "cli", value(skip))]
    Search,
    #[cfg_attr(feature = "cli", value(skip))]
    Cpu,
}

impl Metric {
    pub(super) const ALL: [Self; 9] = [
        Self::Time,
        Self::Expanded,
        Self::Generated,
        Self::Stored,
        Self::BelowOptimal,
        Self::Memory,
        Self::Setup,
        Self::Search,
        Self::Cpu,
    ];

    /// Its name in CSV headers and file names, its column's title, and its name in a sentence.
    fn names(self) -> [&'static str; 3] {
        match self {
            Self::Time => ["time", "Time", "time"],
            Self::Expanded => ["expanded", "Expanded", "states expanded"],
            Self::Generated => ["generated", "Generated", "states generated"],
            Self::Stored => ["stored", "Stored", "states stored"],
            Self::BelowOptimal => ["expanded_below_optimal", "Below optimal", "expansions below the optimum"],
            Self::Memory => ["peak", "Memory", "peak memory"],
            Self::Setup => ["setup", "Set-up", "set-up time"],
            Self::Search => ["search", "Search", "search time"],
            Self::Cpu => ["cpu", "CPU", "CPU time"],
        }
    }

    pub(super) fn key(self) -> &'static str {
        self.names()[0]
    }

    pub(super) fn title(self) -> &'static str {
        self.names()[1]
    }

    pub(super) fn noun(self) -> &'static str {
        self.names()[2]
    }

    pub(super) fn is_time(self) -> bool {
        matches!(self, Self::Time | Self::Setup | Self::Search | Self::Cpu)
    }

    /// The zero rule: what a smaller value counts as wherever a logarithm is taken.
    pub(super) fn floor(self) -> f64 {
        if self.is_time() { 1e-6 } else { 1.0 }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub(crate) enum Mean {
    #[default]
    Geometric,
    Arithmetic,
}

impl Mean {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Geometric => "geometric",
            Self::Arithmetic => "arithmetic",
        }
    }
}

/// What "time" means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub(crate) enum Clock {
    /// Set-up and search
    Total,
    /// The search alone
    Search,
    /// The whole process, by the clock
    Wall,
    /// The whole process, summed over its threads
    Cpu,
    /// As `Wall`, because some strategy has no other
    #[cfg_attr(feature = "cli", value(skip))]
    WallOfNecessity,
}

impl Clock {
    pub(super) fn statement(self) -> &'static str {
        match self {
            Self::Total => "Time includes set-up.",
            Self::Search => "Time excludes set-up.",
            Self::Wall => "Time is the wall-clock time of the whole run, and includes set-up.",
            Self::WallOfNecessity => {
                "Time is the wall-clock time of the whole run, since not every strategy times its own search."
            }
            Self::Cpu => "Time is the CPU time of the whole run, and includes set-up.",
        }
    }
}
