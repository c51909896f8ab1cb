//! What is promised of a file that the program writes.

use std::collections::HashSet;

/// The format that the bytes have. The look of a picture or a model may change.
pub fn kind(bytes: &[u8]) -> &'static str {
    match bytes {
        [] => "nothing",
        [0x89, b'P', b'N', b'G', ..] => "png",
        [b'%', b'P', b'D', b'F', ..] => "pdf",
        [b'P', b'K', 3, 4, ..] => "zip",
        [0x1f, 0x8b, ..] => "gzip",
        [b'<', ..] if bytes.trim_ascii_end().ends_with(b"</svg>") => "svg",
        _ if is_stl(bytes) => "stl",
        _ => "other",
    }
}

/// Binary STL has no magic bytes: after 80 free ones, it counts its triangles of 50 bytes each.
fn is_stl(bytes: &[u8]) -> bool {
    let Some(count) = bytes.get(80..84) else {
        return false;
    };
    let triangles = u32::from_le_bytes(count.try_into().unwrap()) as usize;
    triangles > 0 && bytes.len() == 84 + 50 * triangles
}

/// A resumed listing keeps its lines, and repeats none.
pub fn listing(before: &[u8], after: &[u8]) -> String {
    let lines: Vec<_> = str::from_utf8(after).unwrap().lines().collect();
    let different = lines.iter().collect::<HashSet<_>>().len();
    let start = if after.starts_with(before) {
        "kept"
    } else {
        "changed"
    };
    format!(
        "{} lines, {different} different, start {start}",
        lines.len()
    )
}
