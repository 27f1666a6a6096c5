//! A paper as one web page that needs no other file.

use unicode_width::UnicodeWidthStr;

use super::figure::{self, Figure};
use super::math::{self, Piece};
use super::{Block, Paper, Phrase, Prose, automaton, clean, code_lines, svg};
use crate::render::words::escaped;

const STYLE: &str = include_str!("paper.css");
/// A formula of at most this many characters stays on one line.
const SHORT: usize = 16;

pub fn html(paper: &Paper) -> String {
    let (title, body) = (escaped(&clean(&paper.title)), paper.blocks.iter().map(set).collect::<String>());
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n<h1>{title}</h1>\n{body}</body>\n</html>\n"
    )
}

fn set(block: &Block) -> String {
    let each = |tag: &str, all: &[Prose]| {
        all.iter().map(|prose| format!("<{tag}>{}</{tag}>", line(prose))).collect::<String>()
    };
    match block {
        Block::Heading(1, prose) => format!("<h2>{}</h2>\n", line(prose)),
        Block::Heading(_, prose) => format!("<h3>{}</h3>\n", line(prose)),
        Block::Paragraph(prose) => format!("<p>{}</p>\n", line(prose)),
        Block::Statement(label, prose) => format!("<p class=\"statement\"><b>{label}.</b> {}</p>\n", line(prose)),
        Block::List(items) => format!("<ul>{}</ul>\n", each("li", items)),
        Block::Code(code) => format!("<pre><code>{}</code></pre>\n", escaped(&code_lines(code).join("\n"))),
        Block::Table { head, rows } => {
            let rows: String = rows.iter().map(|row| format!("<tr>{}</tr>\n", each("td", row))).collect();
            let head = each("th", head);
            format!(
                "<div class=\"table\"><table>\n<thead><tr>{head}</tr></thead>\n<tbody>\n{rows}</tbody>\n</table></div>\n"
            )
        }
        Block::Map(map) => captioned(&figure::map(map), "A map of the losing positions", &map.caption),
        Block::Automaton(drawing) => match figure::states(drawing) {
            Some(figure) => captioned(&figure, "The automaton's states and arrows", &automaton::caption(drawing)),
            None => automaton::tabulated(drawing).iter().map(set).collect(),
        },
    }
}

fn captioned(figure: &Figure, name: &str, caption: &Prose) -> String {
    format!("<figure>\n<div>{}</div>\n<figcaption>{}</figcaption>\n</figure>\n", svg::draw(figure, name), line(caption))
}

fn line(prose: &Prose) -> String {
    let phrase = |phrase: &Phrase| {
        let text = clean(phrase.text());
        match phrase {
            Phrase::Words(_) => escaped(&text),
            Phrase::Strong(_) => format!("<b>{}</b>", escaped(&text)),
            Phrase::Code(_) => format!("<code>{}</code>", escaped(&text)),
            Phrase::Math(_) if text.width() <= SHORT => format!("<span class=\"whole\">{}</span>", formula(&text)),
            Phrase::Math(_) => formula(&text),
        }
    };
    prose.0.iter().map(phrase).collect()
}

fn formula(text: &str) -> String {
    let piece = |piece| match piece {
        // Chinese has no italics.
        Piece::Name(name) if name.width() <= name.chars().count() => format!("<var>{name}</var>"),
        Piece::Name(text) | Piece::Word(text) => text.into(),
        Piece::Mark(mark) => escaped(&mark.to_string()),
    };
    math::pieces(text).into_iter().map(piece).collect()
}
