//! For the terminal.

use unicode_width::UnicodeWidthStr;

use crate::report::Document;
use crate::report::table::{Kind, Layout, Table, Value};
use crate::report::words::clipped;

const WIDTH: usize = 100;
const GAP: &str = "  ";
/// The columns that a glance gives up to fit the width, by title, least missed first.
const SPARE: [&str; 8] =
    ["Exp. rate", "Spread", "Unsolved", "Generated", "Excess cost", "Memory", "Set-up", "95% interval"];

pub(in crate::report) fn document(document: &Document) -> String {
    let mut blocks = Vec::from_iter(document.problem_table().map(problems));
    for section in &document.sections {
        blocks.push(wrapped(&format!("{} {}", section.finding.headline, section.finding.details), "", ""));
        for table in &section.tables {
            blocks.push(format!("{}\n{}{}", table.title, grid(table), wrapped(&table.caption(), "", "")));
        }
    }
    blocks.extend(warnings(document));
    blocks.push(wrapped(&document.method, "Method. ", ""));
    blocks.join("\n")
}

pub(in crate::report) fn glance(document: &Document) -> String {
    let mut blocks = Vec::from_iter(document.problem_table().map(problems));
    for section in &document.sections {
        blocks.push(wrapped(&format!("{} {}", section.finding.headline, section.finding.details), "", ""));
        for table in &section.tables {
            let table = narrowed(table);
            blocks.push(grid(&table) + &wrapped(&table.caption(), "", ""));
        }
    }
    blocks.extend(warnings(document));
    blocks.join("\n")
}

/// One entry for each problem, since their details are too long for columns.
fn problems(table: &Table) -> String {
    let mut out = wrapped(&table.notes.join(" "), "PROBLEMS: ", "");
    for row in &Layout::new(table).rows {
        if let [problem, domain, instance, strategy, runs, detail] =
            &row.iter().map(|cell| &cell.text).collect::<Vec<_>>()[..]
        {
            let detail = if detail.is_empty() { String::new() } else { format!(": {detail}") };
            out += &wrapped(
                &format!("{strategy} on {domain} {instance} ({runs} runs){detail}"),
                &format!("  {problem}: "),
                "    ",
            );
        }
    }
    out + &wrapped(&table.omission().unwrap_or_default(), "  ", "  ")
}

fn warnings(document: &Document) -> Option<String> {
    let lines = document.warnings.iter().map(|warning| wrapped(warning, "Warning: ", "  "));
    (!document.warnings.is_empty()).then(|| lines.collect())
}

fn narrowed(table: &Table) -> Table {
    let mut table = table.clone();
    let overhang =
        |table: &Table| grid(table).lines().map(str::width).max().unwrap_or(0).saturating_sub(WIDTH);
    for (number, title) in SPARE.into_iter().enumerate() {
        // The first two are more than a glance needs.
        if number < 2 || overhang(&table) > 0 {
            table.drop_columns(|table, index| table.columns[index].title == title);
        }
    }
    if overhang(&table) > 0 {
        for cell in table.rows.iter_mut().flat_map(|row| &mut row.cells) {
            if let Value::Strategy { label, .. } = &mut cell.value {
                *label = clipped(label, 44);
            }
        }
    }
    table
}

/// Titles, units, a rule and the rows.
fn grid(table: &Table) -> String {
    let layout = Layout::new(table);
    let mut lines = vec![table.columns.iter().map(|column| column.title.clone()).collect::<Vec<_>>()];
    if layout.units.iter().any(|unit| !unit.is_empty()) {
        lines.push(
            layout
                .units
                .iter()
                .map(|unit| if unit.is_empty() { String::new() } else { format!("({unit})") })
                .collect(),
        );
    }
    let headers = lines.len();
    let cells = layout
        .rows
        .iter()
        .map(|row| row.iter().map(|cell| cell.once().to_owned() + &" ".repeat(cell.padding.len())).collect());
    lines.extend(cells);
    let widths: Vec<usize> = (0..table.columns.len())
        .map(|index| lines.iter().map(|line| line[index].width()).max().unwrap_or(0))
        .collect();
    lines.insert(headers, widths.iter().map(|&width| "─".repeat(width)).collect());

    let mut out = String::new();
    for line in &lines {
        for ((text, width), column) in line.iter().zip(&widths).zip(&table.columns) {
            let blank = " ".repeat(width - text.width());
            out.extend(if Kind::is_numeric(column.kind) { [&blank, text, GAP] } else { [text, &blank, GAP] });
        }
        out.truncate(out.trim_end_matches(' ').len());
        out.push('\n');
    }
    out
}

/// Lines of at most `WIDTH` columns, each ending in a newline; nothing for no text.
fn wrapped(text: &str, opening: &str, indent: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ').filter(|word| !word.is_empty()) {
        match lines.last_mut() {
            None => lines.push(format!("{opening}{word}")),
            Some(line) if line.width() + 1 + word.width() <= WIDTH => line.extend([" ", word]),
            Some(_) => lines.push(format!("{indent}{word}")),
        }
    }
    lines.into_iter().map(|line| line + "\n").collect()
}
