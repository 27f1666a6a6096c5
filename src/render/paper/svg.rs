//! A figure as SVG, to stand inside a web page.

use svg::node::element::{Circle, Path, Rectangle, Text};
use svg::{Document, Node};

use super::figure::{Figure, Point, Shape, TEXT};
use crate::render::picture::Align;
use crate::render::picture::colour::{INK, PAPER};

const HEAD: f64 = 6.5;

/// `name` is what a screen reader says.
pub fn draw(figure: &Figure, name: &str) -> String {
    let (width, height) = figure.size;
    let mut document = Document::new()
        .set("width", (width * figure.scale()).ceil())
        .set("height", (height * figure.scale()).ceil())
        .set("viewBox", format!("0 0 {width:.0} {height:.0}"))
        .set("font-size", TEXT)
        .set("role", "img")
        .set("aria-label", name);
    let short = |length: f64| (length * 10.0).round() / 10.0;
    for shape in &figure.shapes {
        match shape {
            Shape::Patch(rect, fill) => {
                let patch = Rectangle::new().set("x", short(rect.x)).set("y", short(rect.y));
                let patch = patch.set("width", short(rect.width)).set("height", short(rect.height));
                document.append(patch.set("fill", fill.to_string()));
            }
            Shape::Ring((x, y), radius) => {
                let ring = Circle::new().set("cx", short(*x)).set("cy", short(*y)).set("r", short(*radius));
                document.append(ring.set("fill", PAPER.to_string()).set("stroke", INK.to_string()));
            }
            Shape::Arrow(from, curves) => {
                let steps: String = curves.iter().map(|curve| format!("C{}", curve.map(point).join(" "))).collect();
                let line = Path::new().set("d", format!("M{}{steps}", point(*from))).set("fill", "none");
                document.append(line.set("stroke", INK.to_string()).set("stroke-width", 0.8));
                curves.last().into_iter().for_each(|[_, behind, tip]| document.append(head(*behind, *tip)));
            }
            Shape::Text((x, y), align, ink, text) => {
                let anchor = match align {
                    Align::Start => "start",
                    Align::Middle => "middle",
                    Align::End => "end",
                };
                let text = Text::new(text).set("x", short(*x)).set("y", short(y + 0.33 * TEXT));
                document.append(text.set("text-anchor", anchor).set("fill", ink.to_string()));
            }
        }
    }
    document.to_string()
}

fn point((x, y): Point) -> String {
    format!("{x:.1} {y:.1}")
}

fn head(behind: Point, (x, y): Point) -> Path {
    let angle = (behind.1 - y).atan2(behind.0 - x);
    let corner = |turn: f64| point((x + HEAD * (angle + turn).cos(), y + HEAD * (angle + turn).sin()));
    Path::new().set("d", format!("M{}L{}L{}Z", point((x, y)), corner(0.35), corner(-0.35))).set("fill", INK.to_string())
}
