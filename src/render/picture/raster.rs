//! From SVG to PNG, with the system's fonts.

use super::Picture;
use crate::base::diagnostic::Diagnostic;
use crate::base::halt::Run;
use crate::base::limits::Budget;

fn no_png() -> Diagnostic {
    let problem = Diagnostic::error("this build of whowins cannot write PNG");
    problem.help("write an .svg file instead, or build with the feature `raster`")
}

pub fn require_png() -> Result<(), Diagnostic> {
    if cfg!(feature = "raster") { Ok(()) } else { Err(no_png()) }
}

#[cfg(not(feature = "raster"))]
impl Picture {
    pub fn png(self, _: &Budget) -> Run<(Vec<u8>, Option<Diagnostic>)> {
        Err(no_png().into())
    }
}

#[cfg(feature = "raster")]
mod drawn {
    use std::collections::BTreeSet;

    use resvg::usvg::{FontdbResolver, Group, Node, Options, Resolvers, Tree, fontdb};

    use super::super::strips::{StripPainter, failed};
    use super::{Budget, Diagnostic, Picture, Run};

    /// A picture with no more pixels than this is drawn at twice its size, for sharp text.
    const MAX_DOUBLED: f32 = 3e6;
    const MAX_PIXELS: f32 = 1e8;

    impl Picture {
        /// The bytes, and a warning if some text could not be drawn.
        pub fn png(self, budget: &Budget) -> Run<(Vec<u8>, Option<Diagnostic>)> {
            let fonts = fonts();
            let has_fonts = !fonts.is_empty();
            let resolver = FontdbResolver::new(move || fonts);
            let resolvers = Resolvers { font: &resolver, ..Resolvers::default() };
            let shapes = self.frame().add(self.shapes).to_string();
            let tree = Tree::from_str(&shapes, &Options::default(), &resolvers).map_err(failed)?;
            let (width, height) = (tree.size().width(), tree.size().height());
            let zoom = if width * height <= MAX_DOUBLED { 2.0 } else { 1.0 };
            if width * height > MAX_PIXELS {
                return Err(failed(format!("{width} x {height} pixels are too many")));
            }
            let scene = StripPainter { tree: &tree, zoom, map: self.map.as_ref(), scale: self.scale * f64::from(zoom) };
            let bytes = scene.png(budget)?;

            let mut missing = BTreeSet::new();
            find_missing(tree.root(), &mut missing);
            let shown: String = missing.iter().take(20).collect();
            let warning = match has_fonts {
                false => Some("this machine has no fonts, so the PNG has no text".to_string()),
                true if missing.is_empty() => None,
                true => Some(format!("no font on this machine has the characters {shown}, so the PNG lacks them")),
            };
            let help = "install a font that has them, such as one of the Noto family, or write an .svg file";
            Ok((bytes, warning.map(|warning| Diagnostic::warning(warning).help(help))))
        }
    }

    fn fonts() -> fontdb::Database {
        let mut fonts = fontdb::Database::new();
        fonts.load_system_fonts();
        if fonts.query(&fontdb::Query { families: &[fontdb::Family::SansSerif], ..Default::default() }).is_none() {
            let names = fonts.faces().filter_map(|face| Some(face.families.first()?.0.clone()));
            if let Some(name) = names.min_by_key(|name| (!name.contains("Sans"), name.len())) {
                fonts.set_sans_serif_family(name);
            }
        }
        fonts
    }

    fn find_missing(group: &Group, missing: &mut BTreeSet<char>) {
        for node in group.children() {
            match node {
                Node::Group(inner) => find_missing(inner, missing),
                Node::Text(text) => {
                    let glyphs = text.layouted().iter().flat_map(|span| &span.positioned_glyphs);
                    missing.extend(glyphs.filter(|glyph| glyph.id.0 == 0).flat_map(|glyph| glyph.text.chars()));
                }
                _ => {}
            }
        }
    }
}
