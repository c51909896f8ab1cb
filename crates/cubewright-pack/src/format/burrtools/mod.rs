//! BurrTools' `.xmpuzzle` files, as version 0.7.1 reads and writes them.

mod one_sided;
mod read;
mod voxel;
mod write;
mod xml;

pub(super) use read::Document;
pub(super) use write::XmlWriter;

/// Whether a text begins with a tag, as no TOML file does.
pub(super) fn is_xml(text: &[u8]) -> bool {
    let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
    text.trim_ascii_start().starts_with(b"<")
}
