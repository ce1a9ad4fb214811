//! Boxes of SVG, and ways to put them together.

use std::fmt::{self, Display, Write};

use crate::escape;

/// A length, written with at most two decimals.
pub(super) struct Px(pub(super) f64);

impl Display for Px {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        ((self.0 * 100.0).round() / 100.0).fmt(out)
    }
}

/// A colour as SVG writes it.
pub(super) struct Hex(pub(super) u32);

impl Display for Hex {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "#{:06x}", self.0)
    }
}

/// Elements that fit in a box whose top left corner is the origin.
#[derive(Clone, Default)]
pub(super) struct Tile {
    pub(super) width: f64,
    pub(super) height: f64,
    pub(super) body: String,
}

#[derive(Clone, Copy)]
pub(super) enum Font {
    Heading,
    Caption,
    Code,
}

impl Tile {
    /// One line. Its width is an estimate on the safe side, since the reader's fonts are unknown.
    pub(super) fn text(text: &str, font: Font) -> Self {
        let (size, advance, style) = match font {
            Font::Heading => (14.0, 0.64, r#"font-size="14" font-weight="bold""#),
            Font::Caption => (12.0, 0.58, r##"font-size="12" fill="#565c68""##),
            Font::Code => (13.0, 0.61, r#"font-size="13" font-family="monospace" xml:space="preserve""#),
        };
        let width = unicode_width::UnicodeWidthStr::width(text) as f64 * size * advance;
        Self {
            width,
            height: size + 5.0,
            body: format!(r#"<text y="{size}" {style}>{}</text>"#, escape::html(text)),
        }
    }

    pub(super) fn place(&mut self, x: f64, y: f64, tile: &Self) {
        _ = match (x, y) {
            (0.0, 0.0) => writeln!(self.body, "{}", tile.body.trim_end()),
            _ => writeln!(
                self.body,
                r#"<g transform="translate({} {})">{}</g>"#,
                Px(x),
                Px(y),
                tile.body.trim_end()
            ),
        };
        (self.width, self.height) = (self.width.max(x + tile.width), self.height.max(y + tile.height));
    }

    pub(super) fn column(gap: f64, tiles: impl IntoIterator<Item = Self>) -> Self {
        let mut column = Self::default();
        for tile in tiles {
            column.place(0.0, if column.body.is_empty() { 0.0 } else { column.height + gap }, &tile);
        }
        column
    }

    /// From left to right, with a new row wherever `width` would be passed.
    pub(super) fn flow(gap: f64, width: f64, tiles: impl IntoIterator<Item = Self>) -> Self {
        let (mut flow, mut x, mut y) = (Self::default(), 0.0, 0.0);
        for tile in tiles {
            if x > 0.0 && x + tile.width > width {
                (x, y) = (0.0, flow.height + gap / 2.0);
            }
            flow.place(x, y, &tile);
            x += tile.width + gap;
        }
        flow
    }
}

/// Equal slots of time that repeat. A viewer that can't animate shows the still that [`during`](Self::during) names.
#[derive(Clone, Copy)]
pub(super) struct Clock {
    /// With a rest at the end.
    slots: usize,
    seconds: f64,
}

impl Clock {
    pub(super) fn new(slots: usize, seconds_each: f64) -> Self {
        let slots = slots + (1.5 / seconds_each).ceil() as usize;
        Self { slots, seconds: slots as f64 * seconds_each }
    }

    fn timing(self) -> String {
        format!(r#"dur="{}s" repeatCount="indefinite""#, Px(self.seconds))
    }

    /// `body`, visible from slot `from` until slot `until` or the end, and in a still if `in_still`.
    pub(super) fn during(self, from: usize, until: Option<usize>, in_still: bool, body: &str) -> String {
        let [from, until] = [from, until.unwrap_or(self.slots)].map(|slot| slot as f64 / self.slots as f64);
        format!(
            "<g visibility=\"{}\"><animate attributeName=\"visibility\" calcMode=\"discrete\" \
             values=\"hidden;visible;hidden\" keyTimes=\"0;{from:.6};{until:.6}\" {}/>{body}</g>\n",
            if in_still { "visible" } else { "hidden" },
            self.timing()
        )
    }

    /// `body`, which reaches each offset as its slot begins, and if it `rests` stays there for half of the slot.
    pub(super) fn gliding(self, offsets: &[(f64, f64)], rests: bool, body: &str) -> String {
        let parts = 1 + usize::from(rests);
        let at = |part: usize| offsets[(part / parts).min(offsets.len() - 1)];
        let values: Vec<String> =
            (0..=self.slots * parts).map(at).map(|(x, y)| format!("{} {}", Px(x), Px(y))).collect();
        format!(
            "<g><animateTransform attributeName=\"transform\" type=\"translate\" values=\"{}\" {}/>{body}</g>\n",
            values.join(";"),
            self.timing()
        )
    }
}
