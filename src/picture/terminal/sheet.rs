//! Rectangles of coloured characters.

use std::fmt::Write;

use anstyle::{Ansi256Color, Style};
use unicode_width::UnicodeWidthStr;

use crate::picture::colour;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Paint {
    pub(super) text: Option<u32>,
    pub(super) background: Option<u32>,
}

/// Lines of characters, each one column wide.
#[derive(Clone, Default)]
pub(super) struct Sheet(Vec<Vec<(char, Paint)>>);

impl Sheet {
    pub(super) fn width(&self) -> usize {
        self.0.iter().map(Vec::len).max().unwrap_or(0)
    }

    pub(super) fn height(&self) -> usize {
        self.0.len()
    }

    pub(super) fn write(&mut self, x: usize, y: usize, text: &str, paint: Paint) {
        self.0.resize(self.0.len().max(y + 1), Vec::new());
        let row = &mut self.0[y];
        for (x, character) in (x..).zip(text.chars()) {
            row.resize(row.len().max(x + 1), (' ', Paint::default()));
            // A wider character would push the rest of its row out of line.
            let is_narrow = character.encode_utf8(&mut [0; 4]).width() == 1;
            let background = paint.background.or(row[x].1.background);
            row[x] = (if is_narrow { character } else { '?' }, Paint { background, ..paint });
        }
    }

    pub(super) fn paste(&mut self, x: usize, y: usize, other: Self) {
        for (y, cells) in (y..).zip(other.0) {
            self.write(x, y, "", Paint::default());
            self.0[y].resize(x, (' ', Paint::default()));
            self.0[y].extend(cells);
        }
    }

    pub(super) fn under(self, captions: &[&str]) -> Self {
        let mut sheet = Self::default();
        captions.iter().enumerate().for_each(|(y, caption)| sheet.write(0, y, caption, Paint::default()));
        sheet.0.extend(self.0);
        sheet
    }

    pub(super) fn print(&self, coloured: bool, text: &mut String) {
        for row in &self.0 {
            for run in row.chunk_by(|a, b| a.1 == b.1) {
                let Paint { text: ink, background } = if coloured { run[0].1 } else { Paint::default() };
                let style = Style::new().fg_color(ink.map(nearest)).bg_color(background.map(nearest));
                _ = write!(text, "{style}{}{style:#}", run.iter().map(|cell| cell.0).collect::<String>());
            }
            text.truncate(text.trim_end_matches(' ').len());
            text.push('\n');
        }
    }
}

/// The nearest of the 240 colours that are the same in every terminal's theme.
fn nearest(colour: u32) -> anstyle::Color {
    let wanted = colour::channels(colour);
    let step = |level: u8| if level == 0 { 0 } else { 55 + 40 * level };
    let levels = wanted.map(|channel| (0..6).min_by_key(|&level| step(level).abs_diff(channel)).unwrap_or(0));
    let grey = ((wanted.into_iter().map(u32::from).sum::<u32>() / 3).saturating_sub(3) / 10).min(23) as u8;
    let distance =
        |other: [u8; 3]| (0..3).map(|at| u32::from(other[at].abs_diff(wanted[at])).pow(2)).sum::<u32>();
    let is_grey = distance([8 + 10 * grey; 3]) < distance(levels.map(step));
    Ansi256Color(if is_grey { 232 + grey } else { 16 + 36 * levels[0] + 6 * levels[1] + levels[2] }).into()
}
