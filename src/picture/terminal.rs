//! Pictures made of characters. Without colour they are plain ASCII, and lose nothing but the colours.

use std::collections::BTreeMap;
use std::fmt::Write;

use anstyle::{Ansi256Color, Style};
use unicode_width::UnicodeWidthStr;

use super::colour::{self, INK, PAPER};
use super::film::Block;
use super::heat::{LEVELS, Panel, Shade};
use super::{Figure, Film, Subject, Survey, View};
use crate::domains::{Ground, Kind, Piece, Stage};

/// The screens of an animated search.
const SEARCH_SCREENS: u64 = 40;
const GAP: usize = 3;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Terminal {
    pub(crate) columns: usize,
    /// How high a picture may be, if it has to fit the screen.
    pub(crate) rows: Option<usize>,
    pub(crate) coloured: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Paint {
    text: Option<u32>,
    background: Option<u32>,
}

/// Lines of characters, each one column wide.
#[derive(Clone, Default)]
struct Sheet(Vec<Vec<(char, Paint)>>);

impl Sheet {
    fn width(&self) -> usize {
        self.0.iter().map(Vec::len).max().unwrap_or(0)
    }

    fn write(&mut self, x: usize, y: usize, text: &str, paint: Paint) {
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

    fn paste(&mut self, x: usize, y: usize, other: Self) {
        for (y, cells) in (y..).zip(other.0) {
            self.write(x, y, "", Paint::default());
            self.0[y].resize(x, (' ', Paint::default()));
            self.0[y].extend(cells);
        }
    }

    fn under(self, captions: &[&str]) -> Self {
        let mut sheet = Self::default();
        captions.iter().enumerate().for_each(|(y, caption)| sheet.write(0, y, caption, Paint::default()));
        sheet.0.extend(self.0);
        sheet
    }
}

/// How one stage is drawn in the room that it has.
struct Screen<'a> {
    terminal: Terminal,
    stage: &'a Stage,
    block: Block,
    /// The characters of one block.
    span: usize,
    ground: Sheet,
}

impl<'a> Screen<'a> {
    fn new(terminal: Terminal, film: &'a Film) -> Self {
        let stage = &film.stage;
        // The title, a caption or two, the legend and the cursor take the other rows.
        let rows = terminal.rows.map_or(usize::MAX, |rows| rows.saturating_sub(8).max(8));
        let longest_label = film.frames.iter().flatten().map(|piece| piece.label.chars().count()).max();
        let (block, span) = match stage.kind {
            Kind::Board => (Block(1, 1), longest_label.unwrap_or(1) + 2),
            Kind::Bars | Kind::Text => (Block(1, 1), 1),
            Kind::Map if stage.width <= terminal.columns && stage.height <= rows => {
                (Block(1, 1), if 2 * stage.width <= terminal.columns { 2 } else { 1 })
            }
            Kind::Map => {
                let across =
                    stage.width.div_ceil(terminal.columns).max(stage.height.div_ceil(rows).div_ceil(2));
                (Block(across, 2 * across), 1)
            }
        };
        let mut ground = Sheet::default();
        for (y, row) in block.ground(stage).into_iter().enumerate() {
            for (x, cell) in row.into_iter().enumerate() {
                let sign = match cell {
                    _ if terminal.coloured => " ",
                    Ground::Floor => " ",
                    Ground::Water => "~",
                    Ground::Wall if stage.kind == Kind::Bars => "|",
                    Ground::Wall => "#",
                };
                let background =
                    Some(colour::of_ground(if stage.kind == Kind::Board { Ground::Wall } else { cell }));
                ground.write(x * span, y, &sign.repeat(span), Paint { text: None, background });
                if !terminal.coloured && stage.kind == Kind::Board && cell == Ground::Floor {
                    ground.write(x * span, y, &format!("{:>1$}", ".", span - 1), Paint::default());
                }
            }
        }
        Self { terminal, stage, block, span, ground }
    }

    fn write(&self, sheet: &mut Sheet, piece: &Piece, text: &str, paint: Paint) {
        let text: String = text.chars().take(piece.width * self.span).collect();
        sheet.write(piece.x / self.block.0 * self.span, piece.y / self.block.1, &text, paint);
    }

    fn put(&self, sheet: &mut Sheet, piece: &Piece) {
        let (label, width) = (&piece.label, piece.width * self.span);
        let text = match self.stage.kind {
            Kind::Bars if !self.terminal.coloured => format!("{label:=^width$}"),
            Kind::Bars => format!("{label:^width$}"),
            Kind::Board => format!("{label:>0$} ", width - 1),
            Kind::Map | Kind::Text => format!("{label:width$}"),
        };
        let paint = Paint { text: Some(colour::legible_on(piece.colour)), background: Some(piece.colour) };
        self.write(sheet, piece, &text, paint);
    }

    /// `pieces` on `sheet`, over the marks of a map's goal.
    fn staged(&self, mut sheet: Sheet, pieces: &[Piece]) -> Sheet {
        for mark in self.stage.goal.iter().filter(|_| self.stage.kind == Kind::Map) {
            let paint = Paint { text: Some(mark.colour), background: Some(PAPER) };
            self.write(&mut sheet, mark, &format!("{:1$}", mark.label, self.span), paint);
        }
        pieces.iter().for_each(|piece| self.put(&mut sheet, piece));
        sheet
    }

    fn frame(&self, pieces: &[Piece], caption: &str) -> Sheet {
        self.staged(self.ground.clone(), pieces).under(&[caption])
    }

    /// Dots on the cells that the film's pieces pass. Where a cell has two characters, two routes can share it.
    fn routes(&self, mut sheet: Sheet, film: &Film, over_heat: bool) -> Sheet {
        let dot = match (self.terminal.coloured, over_heat) {
            (true, _) => "\u{2022}",
            (false, true) => "*",
            (false, false) => ".",
        };
        for (lane, track) in film.tracks().into_iter().flatten().enumerate() {
            for piece in track {
                let paint =
                    Paint { text: Some(if over_heat { INK } else { piece.colour }), background: None };
                let lane = if over_heat { self.span - 1 } else { lane % self.span };
                sheet.write(piece.x / self.block.0 * self.span + lane, piece.y / self.block.1, dot, paint);
            }
        }
        sheet
    }

    fn scale_note(&self) -> String {
        let Block(across, down) = self.block;
        if down == 1 {
            String::new()
        } else {
            format!("Each character stands for {across}x{down} cells; --svg shows more.\n")
        }
    }

    fn heat(
        &self,
        survey: &Survey,
        panel: &Panel,
        shades: &BTreeMap<(usize, usize), (Shade, u64)>,
        until: u64,
    ) -> Sheet {
        let mut sheet = self.ground.clone();
        for (&(y, x), &(shade, _)) in shades.iter().filter(|(_, (_, first))| *first < until) {
            let (text, paint) = self.terminal.swatch(shade);
            sheet.write(x * self.span, y, &text[..self.span], paint);
        }
        if until >= survey.duration {
            sheet = self.routes(sheet, &panel.film, true);
        }
        sheet = match survey.units {
            Some(units) => self.with_axes(sheet, units),
            None => self.staged(sheet, &panel.film.frames[0]),
        };
        sheet.under(&[&panel.strategy, &panel.outcome])
    }

    fn with_axes(&self, chart: Sheet, (across, up): (u64, u64)) -> Sheet {
        let top = ((self.stage.height - 1) as u64 * up).to_string();
        let right = ((self.stage.width - 1) as u64 * across).to_string();
        let (margin, width, height) = (top.len(), chart.width(), chart.0.len());
        let mut sheet = Sheet::default();
        for y in 0..height {
            let label = if y == 0 {
                &top
            } else if y + 1 == height {
                "0"
            } else {
                ""
            };
            sheet.write(0, y, &format!("{label:>margin$}|"), Paint::default());
        }
        sheet.paste(margin + 1, 0, chart);
        sheet.write(margin, height, &format!("+0{right:->0$}", width - 1), Paint::default());
        sheet
    }
}

impl Terminal {
    /// The screens that show `figure`: one, unless it is an animation.
    pub(crate) fn screens<'a>(self, figure: &'a Figure, view: View) -> Box<dyn Iterator<Item = String> + 'a> {
        let screens = match &figure.subject {
            Subject::Plan(film) => self.plan(film, view),
            Subject::Searches(survey) => self.searches(survey, view),
        };
        Box::new(screens.map(|screen| format!("{}\n{screen}", figure.title)))
    }

    fn plan<'a>(self, film: &'a Film, view: View) -> Box<dyn Iterator<Item = String> + 'a> {
        let steps = 0..film.frames.len();
        if film.stage.kind == Kind::Text {
            let line = |step: usize| format!("{:>5}  {}\n", Film::caption(step), film.frames[step][0].label);
            return match view {
                View::Animation => Box::new(steps.map(line)),
                _ => Box::new(std::iter::once(steps.map(line).collect())),
            };
        }
        let screen = Screen::new(self, film);
        let (note, goal) =
            (screen.scale_note(), film.has_goal_board().then(|| screen.frame(&film.stage.goal, "goal")));
        if view == View::Summary && film.has_routes() {
            let routes = screen.staged(screen.routes(screen.ground.clone(), film, false), &film.frames[0]);
            return Box::new(std::iter::once(self.flow([routes]) + &note));
        }
        let frames = steps.map(move |step| screen.frame(&film.frames[step], &Film::caption(step)));
        match view {
            View::Animation => {
                Box::new(frames.map(move |frame| self.flow([frame].into_iter().chain(goal.clone())) + &note))
            }
            _ => Box::new(std::iter::once(self.flow(frames.chain(goal)) + &note)),
        }
    }

    fn searches<'a>(self, survey: &'a Survey, view: View) -> Box<dyn Iterator<Item = String> + 'a> {
        // Side by side matters more than square cells, and an animation has only the one screen.
        let share = (self.columns + GAP) / survey.panels.len();
        let share = share.saturating_sub(GAP + if survey.units.is_some() { 5 } else { 0 }).max(1);
        let film = &survey.panels[0].film;
        let columns = if film.stage.width <= share || view == View::Animation { share } else { self.columns };
        let screen = Screen::new(Self { columns, ..self }, film);
        let shades: Vec<_> = survey.panels.iter().map(|panel| survey.shades(panel, screen.block)).collect();
        let legend = self.legend(survey) + &screen.scale_note();
        let first = if view == View::Animation { 1 } else { SEARCH_SCREENS };
        Box::new((first..=SEARCH_SCREENS).map(move |moment| {
            let until = survey.duration * moment / SEARCH_SCREENS;
            let panels = survey.panels.iter().zip(&shades);
            self.flow(panels.map(|(panel, shades)| screen.heat(survey, panel, shades, until))) + &legend
        }))
    }

    /// Two characters of a shade. Without colour they are its level, and a mark if it is backward.
    fn swatch(self, shade: Shade) -> (String, Paint) {
        let plain = format!("{}{}", shade.level + 1, if shade.backward { '\'' } else { ' ' });
        (
            if self.coloured { "  ".to_owned() } else { plain },
            Paint { text: None, background: Some(shade.colour()) },
        )
    }

    fn legend(self, survey: &Survey) -> String {
        let (darkest, meaning) = survey.scale();
        let mut sheet = Sheet::default();
        for (y, side) in
            ["forward", "backward"].into_iter().enumerate().take(1 + usize::from(survey.has_backward()))
        {
            sheet.write(0, y, side, Paint::default());
            for level in 0..LEVELS {
                let (text, paint) = self.swatch(Shade { backward: y == 1, level });
                sheet.write(9 + 2 * level, y, &text, paint);
            }
        }
        sheet.write(10 + 2 * LEVELS, 0, &format!("{meaning}: 1 to {darkest}"), Paint::default());
        let axes =
            survey.units.map_or("", |_| "Across: the cost from the start. Up: the estimate to the goal.\n");
        self.flow([sheet]) + axes
    }

    /// The sheets from left to right, in as many rows as it takes.
    fn flow(self, sheets: impl IntoIterator<Item = Sheet>) -> String {
        let (mut text, mut row) = (String::new(), Sheet::default());
        for sheet in sheets {
            if row.width() > 0 && row.width() + GAP + sheet.width() > self.columns {
                self.print(&std::mem::take(&mut row), &mut text);
                text.push('\n');
            }
            row.paste(if row.width() > 0 { row.width() + GAP } else { 0 }, 0, sheet);
        }
        self.print(&row, &mut text);
        text
    }

    fn print(self, sheet: &Sheet, text: &mut String) {
        for row in &sheet.0 {
            for run in row.chunk_by(|a, b| a.1 == b.1) {
                let Paint { text: ink, background } = if self.coloured { run[0].1 } else { Paint::default() };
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
