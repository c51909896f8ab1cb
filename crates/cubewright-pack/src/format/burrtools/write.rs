use std::collections::HashMap;
use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use quick_xml::escape::escape;

use super::one_sided;
use super::voxel::{self, Voxel, Voxels};
use crate::format::FormatError;
use crate::format::writer::Writer;
use crate::puzzle::Kind;
use crate::{Piece, Puzzle, Target, limits};

/// BurrTools reads ids, counts and groups into 16 bits.
const LARGEST_NUMBER: usize = u16::MAX as usize;

#[derive(Default)]
pub(in crate::format) struct XmlWriter {
    palette: Vec<[u8; 3]>,
    shapes: String,
    /// The id of each `<voxel>` so far, for problems to share.
    shape_ids: HashMap<String, usize>,
    problems: String,
}

impl Writer for XmlWriter {
    fn add(&mut self, puzzle: &Puzzle, notes: &mut Vec<String>) -> Result<(), FormatError> {
        if !puzzle.turn_over() {
            notes.push(
                "BurrTools has no turn_over = false, so the board and the pieces got a second, coloured layer that keeps their side up"
                    .into(),
            );
            return self.add(&one_sided::with_lid(puzzle)?, notes);
        }
        self.add_colours(puzzle, notes);
        let mut entries = String::new();
        for kind in puzzle.kinds() {
            entries += &self.entry(puzzle, kind, notes)?;
        }
        let result = self.shape_id(&target_voxels(puzzle.target()), "")?;
        let colours = puzzle.colours().map(|(colour, _)| colour);
        let pairs = colours
            .clone()
            .flat_map(|piece| colours.clone().map(move |target| (piece, target)));
        let pairs: String = pairs
            .filter(|&(piece, target)| puzzle.allows(piece, target))
            .map(|(piece, target)| {
                format!(
                    "<pair piece=\"{}\" result=\"{}\"/>",
                    piece.number() - 1,
                    target.number() - 1
                )
            })
            .collect();
        let name = name_attribute(puzzle.name(), notes);
        let holes = max_holes_attribute(puzzle)?;
        self.problems += &format!(
            "<problem{name} state=\"0\"{holes}>\n<shapes>\n{entries}</shapes>\n<result id=\"{result}\"/>\n<bitmap>{pairs}</bitmap>\n</problem>\n"
        );
        if self.shapes.len() + self.problems.len() > limits::BURRTOOLS_BYTES {
            return Err(FormatError::new(format!(
                "as XML this is over the limit of {} MB",
                limits::BURRTOOLS_BYTES >> 20
            )));
        }
        Ok(())
    }

    fn finish(self, comment: &str, notes: &mut Vec<String>) -> Result<Vec<u8>, FormatError> {
        let Self {
            shapes, problems, ..
        } = self;
        let colour = |[red, green, blue]: &[u8; 3]| {
            format!("<color red=\"{red}\" green=\"{green}\" blue=\"{blue}\"/>")
        };
        let colours: String = self.palette.iter().map(colour).collect();
        let comment = as_xml(comment, notes);
        let xml = format!(
            "<?xml version=\"1.0\"?>\n<puzzle version=\"2\">\n<gridType type=\"0\"/>\n<colors>{colours}</colors>\n\
             <shapes>\n{shapes}</shapes>\n<problems>\n{problems}</problems>\n<comment>{comment}</comment>\n</puzzle>\n"
        );
        let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
        encoder
            .write_all(xml.as_bytes())
            .and_then(|()| encoder.finish())
            .map_err(|error| FormatError::new(error.to_string()))
    }
}

impl XmlWriter {
    /// A BurrTools file has one palette for all its problems.
    fn add_colours(&mut self, puzzle: &Puzzle, notes: &mut Vec<String>) {
        if puzzle
            .colours()
            .zip(&self.palette)
            .any(|((_, rgb), shared)| rgb != *shared)
        {
            notes.push(
                "BurrTools has one palette for all problems, so some colours look different; their rules are kept"
                    .into(),
            );
        }
        self.palette.extend(
            puzzle
                .colours()
                .skip(self.palette.len())
                .map(|(_, rgb)| rgb),
        );
    }

    fn shape_id(&mut self, voxels: &Voxels, name_attribute: &str) -> Result<usize, FormatError> {
        let (size, cells) = voxel::write(voxels);
        let element = format!(
            "<voxel x=\"{}\" y=\"{}\" z=\"{}\"{name_attribute} type=\"0\">{cells}</voxel>\n",
            size.x, size.y, size.z
        );
        let next = self.shape_ids.len();
        let id = *self.shape_ids.entry(element).or_insert_with_key(|element| {
            self.shapes += element;
            next
        });
        small(id, "shapes")
    }

    /// Interchangeable entries become one, since BurrTools tells all entries apart.
    fn entry(
        &mut self,
        puzzle: &Puzzle,
        kind: &Kind,
        notes: &mut Vec<String>,
    ) -> Result<String, FormatError> {
        let piece = &puzzle.pieces()[kind.entries[0]];
        if kind.entries.len() > 1 {
            let names: Vec<_> = kind
                .entries
                .iter()
                .map(|&entry| puzzle.pieces()[entry].name())
                .collect();
            notes.push(format!(
                "pieces {} are interchangeable, so they became copies of {}",
                names.join(", "),
                piece.name()
            ));
        }
        let id = self.shape_id(&piece_voxels(piece), &name_attribute(piece.name(), notes))?;
        let min = kind.min;
        let max = small(kind.max, "copies of a piece")?;
        let copies = if min == max {
            format!("count=\"{max}\"")
        } else {
            format!("min=\"{min}\" max=\"{max}\"")
        };
        let mut groups = String::new();
        for group in piece.groups() {
            let count = if group.count >= piece.max() {
                max
            } else {
                group.count
            };
            groups += &format!(
                "<group group=\"{}\" count=\"{count}\"/>",
                small(group.id as usize, "groups")?
            );
        }
        Ok(format!("<shape id=\"{id}\" {copies}>{groups}</shape>\n"))
    }
}

fn small(number: usize, what: &str) -> Result<usize, FormatError> {
    if number > LARGEST_NUMBER {
        return Err(FormatError::new(format!(
            "BurrTools cannot hold more than {LARGEST_NUMBER} {what}"
        )));
    }
    Ok(number)
}

fn max_holes_attribute(puzzle: &Puzzle) -> Result<String, FormatError> {
    let Some(max_holes) = puzzle.max_holes() else {
        return Ok(String::new());
    };
    let (least, most) = puzzle.piece_volumes();
    let holes = (puzzle.target().cells().len() as u64).saturating_sub(most);
    if least == most && holes > max_holes as u64 {
        return Err(FormatError::new(format!(
            "the pieces always leave {holes} holes, which max_holes = {max_holes} forbids; BurrTools would ignore that rule"
        )));
    }
    Ok(format!(
        " maxHoles=\"{}\"",
        max_holes.min(limits::TARGET_PLACES)
    ))
}

fn name_attribute(name: &str, notes: &mut Vec<String>) -> String {
    if name.is_empty() {
        String::new()
    } else {
        format!(" name=\"{}\"", as_xml(name, notes))
    }
}

fn as_xml(text: &str, notes: &mut Vec<String>) -> String {
    let is_forbidden = |mark: char| mark.is_control() && !matches!(mark, '\n' | '\t');
    let text = text.replace("\r\n", "\n");
    if text.contains(is_forbidden) {
        notes.push("left out: control characters, which XML cannot hold".into());
    }
    escape(text.replace(is_forbidden, "")).into_owned()
}

fn target_voxels(target: &Target) -> Voxels {
    let voxel = |index| Voxel {
        variable: target.is_optional(index),
        colour: target.colour(index),
    };
    target
        .cells()
        .iter()
        .enumerate()
        .map(|(index, &cell)| (cell, voxel(index)))
        .collect()
}

fn piece_voxels(piece: &Piece) -> Voxels {
    let voxels = piece.colours().iter().map(|&colour| Voxel {
        variable: false,
        colour,
    });
    piece.shape().cells().iter().copied().zip(voxels).collect()
}
