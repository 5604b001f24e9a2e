//! Charts as SVG. A file shows them on white, and the page gives their classes the colours of its theme.

use crate::markup::{Escaped, put};

/// Okabe and Ito's colours, which colour-blind people can tell apart, and then some of Tol's.
const COLORS: [&str; 12] = [
    "#e69f00", "#56b4e9", "#009e73", "#d55e00", "#cc79a7", "#0072b2", "#d9cb2a", "#8c8c8c", "#882255",
    "#44aa99", "#7a6fd0", "#999933",
];
/// Pixels, on the wide side.
const LETTER: f64 = 6.6;
const MARGIN: f64 = 16.0;

pub fn color(index: usize) -> &'static str {
    COLORS[index % COLORS.len()]
}

/// About how many pixels a text takes.
pub fn text_width(text: &str) -> f64 {
    text.chars().map(|letter| if letter >= '\u{2e80}' { 2.0 * LETTER } else { LETTER }).sum()
}

/// At most `most` letters, the last of them an ellipsis if some were lost.
pub fn shortened(text: &str, most: usize) -> String {
    if text.chars().count() <= most {
        text.to_owned()
    } else {
        text.chars().take(most - 1).chain(['…']).collect()
    }
}

/// Round numbers from 0 until `most` is passed: about `count` of them, and at least two.
pub fn ticks(most: f64, count: u32) -> Vec<f64> {
    let most = if most > 0.0 { most } else { 1.0 };
    let rough = most / f64::from(count);
    let power = libm::pow(10.0, libm::log10(rough).floor());
    let step = power * [1.0, 2.0, 5.0].into_iter().find(|step| step * power >= rough).unwrap_or(10.0);
    (0..=(most / step - 1e-9).ceil() as u32)
        .map(|tick| (f64::from(tick) * step * 1e9).round() / 1e9)
        .collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Text,
    Strong,
    Quiet,
    Rule,
    Accent,
    Danger,
}

impl Ink {
    fn class_and_color(self) -> (&'static str, &'static str) {
        match self {
            Self::Text | Self::Strong => ("ink-text", "#1d2230"),
            Self::Quiet => ("ink-quiet", "#5a6272"),
            Self::Rule => ("ink-rule", "#c5cad3"),
            Self::Accent => ("ink-accent", "#1d5fd1"),
            Self::Danger => ("ink-danger", "#b92525"),
        }
    }
}

/// The part of a text that is at its point.
#[derive(Clone, Copy, Debug)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

/// Pixels, right and down.
pub type Spot = [f64; 2];

#[derive(Clone, Debug, Default)]
pub struct Chart {
    pub size: Spot,
    body: String,
}

impl Chart {
    /// The text is centred on the height of `at`.
    pub fn text(&mut self, [x, y]: Spot, anchor: Anchor, ink: Ink, text: &str) {
        let (class, color) = ink.class_and_color();
        let (anchor, share) = match anchor {
            Anchor::Start => ("start", 1.0),
            Anchor::Middle => ("middle", 0.5),
            Anchor::End => ("end", 0.0),
        };
        let (weight, wider) = if ink == Ink::Strong { (r#" font-weight="600""#, 1.2) } else { ("", 1.0) };
        self.reach([x + share * wider * text_width(text), y + 8.0]);
        let (y, text) = (y + 4.0, Escaped(text));
        put!(
            &mut self.body,
            r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}" class="{class}" fill="{color}"{weight}>{text}</text>"#
        );
    }

    pub fn line(&mut self, from: Spot, to: Spot, ink: Ink) {
        self.reach(from);
        self.reach(to);
        self.stroke(&format!("M{:.1} {:.1}L{:.1} {:.1}", from[0], from[1], to[0], to[1]), ink, 1.0);
    }

    /// `path` is SVG's path data. Whatever it joins sets the chart's size.
    pub fn stroke(&mut self, path: &str, ink: Ink, width: f64) {
        let (class, color) = ink.class_and_color();
        put!(
            &mut self.body,
            r#"<path d="{path}" class="{class}" fill="none" stroke="{color}" stroke-width="{width}"/>"#
        );
    }

    /// The outline of a box. `corner` is its top left.
    pub fn frame(&mut self, [x, y]: Spot, [width, height]: Spot, ink: Ink, weight: f64) {
        self.reach([x + width, y + height]);
        self.stroke(&format!("M{x:.1} {y:.1}h{width:.1}v{height:.1}h-{width:.1}z"), ink, weight);
    }

    /// A broad, pale stroke. `tip` shows under the pointer.
    pub fn ribbon(&mut self, path: &str, color: &str, width: f64, tip: &str) {
        put!(
            &mut self.body,
            r#"<path d="{path}" fill="none" stroke="{color}" stroke-opacity="0.3" stroke-width="{width}"><title>{}</title></path>"#,
            Escaped(tip)
        );
    }

    /// `corner` is its top left.
    pub fn bar(&mut self, [x, y]: Spot, [width, height]: Spot, color: &str, tip: &str) {
        self.reach([x + width, y + height]);
        put!(
            &mut self.body,
            r#"<rect x="{x:.2}" y="{y:.1}" width="{width:.2}" height="{height:.1}" fill="{color}"><title>{}</title></rect>"#,
            Escaped(tip)
        );
    }

    pub fn dot(&mut self, [x, y]: Spot, radius: f64, color: &str, opacity: f64) {
        self.reach([x + radius, y + radius]);
        put!(
            &mut self.body,
            r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius}" fill="{color}" fill-opacity="{opacity}"/>"#
        );
    }

    /// Names with their colours, in rows no wider than `width`, below all else.
    pub fn legend<'a>(&mut self, entries: impl IntoIterator<Item = (&'a str, &'a str)>, width: f64) {
        let [mut x, mut y] = [0.0, self.size[1] + 16.0];
        for (name, color) in entries {
            let short = shortened(name, 32);
            if x > 0.0 && x + text_width(&short) > width {
                [x, y] = [0.0, y + 18.0];
            }
            self.bar([x, y - 5.0], [10.0, 10.0], color, name);
            self.text([x + 15.0, y], Anchor::Start, Ink::Quiet, &short);
            x += text_width(&short) + 30.0;
        }
    }

    pub fn place(&mut self, [x, y]: Spot, other: &Self) {
        self.reach([x + other.size[0], y + other.size[1]]);
        put!(&mut self.body, r#"<g transform="translate({x:.1} {y:.1})">{}</g>"#, other.body);
    }

    /// A line of quiet text below all else.
    pub fn note(&mut self, text: &str) {
        self.text(
            [0.0, self.size[1] + if self.body.is_empty() { 8.0 } else { 18.0 }],
            Anchor::Start,
            Ink::Quiet,
            text,
        );
    }

    /// Puts another chart below this one, under a heading.
    pub fn section(&mut self, heading: &str, other: &Self) {
        let top = if self.body.is_empty() { 0.0 } else { self.size[1] + 28.0 };
        self.text([0.0, top + 8.0], Anchor::Start, Ink::Strong, heading);
        self.place([0.0, top + 26.0], other);
    }

    /// An element for a page. `label` says what it shows, for screen readers.
    pub fn to_element(&self, label: &str) -> String {
        self.framed(label, 2.0, "")
    }

    pub fn to_file(&self, label: &str) -> String {
        let paper =
            format!(r##"<rect x="-{MARGIN}" y="-{MARGIN}" width="100%" height="100%" fill="#fff"/>"##);
        self.framed(label, MARGIN, &paper)
    }

    fn framed(&self, label: &str, margin: f64, paper: &str) -> String {
        let [width, height] = self.size.map(|side| (side + 2.0 * margin).ceil());
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"-{margin} -{margin} {width} {height}\" role=\"img\" aria-label=\"{}\" font-size=\"12\" \
             font-family=\"system-ui, 'Segoe UI', 'Liberation Sans', Arial, sans-serif\">\n{paper}{}</svg>\n",
            Escaped(label),
            self.body
        )
    }

    fn reach(&mut self, [x, y]: Spot) {
        self.size = [self.size[0].max(x), self.size[1].max(y)];
    }
}
