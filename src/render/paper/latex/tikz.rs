//! A figure in TikZ.

use super::letters::escaped;
use crate::render::paper::figure::{Figure, Point, Shape};
use crate::render::picture::Align;
use crate::render::picture::colour::Colour;

pub fn draw(figure: &Figure) -> String {
    // The unit shrinks, and not the finished picture, which could be longer than TeX can measure.
    let (scale, unit) = (figure.scale(), 0.75 * figure.scale());
    let mut lines = vec![
        format!("\\begin{{tikzpicture}}[x={unit:.4}pt, y=-{unit:.4}pt, >={{Stealth[length=4.5pt]}},"),
        format!("  every node/.style={{inner sep=0pt, font=\\footnotesize, scale={scale:.3}}}]"),
        format!("\\useasboundingbox (0,0) rectangle {};", point(figure.size)),
    ];
    lines.extend(figure.shapes.iter().map(|shape| match shape {
        Shape::Patch(rect, fill) => {
            let corners = [(rect.x, rect.y), (rect.right(), rect.bottom())].map(point);
            format!("\\fill[fill={}] {};", colour(*fill), corners.join(" rectangle "))
        }
        Shape::Ring(centre, radius) => format!("\\draw[fill=white] {} circle[radius={radius:.1}];", point(*centre)),
        Shape::Arrow(from, curves) => {
            let curve = |[near, far, to]: [String; 3]| format!("\n  .. controls {near} and {far} .. {to}");
            format!("\\draw[->] {}{};", point(*from), curves.iter().map(|it| curve(it.map(point))).collect::<String>())
        }
        Shape::Text(at, align, ink, text) => {
            let anchor = match align {
                Align::Start => "mid west",
                Align::Middle => "center",
                Align::End => "mid east",
            };
            format!("\\node[anchor={anchor}, text={}] at {} {{{}}};", colour(*ink), point(*at), escaped(text))
        }
    }));
    lines.join("\n") + "\n\\end{tikzpicture}"
}

fn point((x, y): Point) -> String {
    format!("({x:.1},{y:.1})")
}

fn colour(Colour([red, green, blue]): Colour) -> String {
    format!("{{rgb,255:red,{red};green,{green};blue,{blue}}}")
}
