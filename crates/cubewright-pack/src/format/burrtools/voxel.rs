//! The text of a `<voxel>`: a mark for every place of a box, x fastest, each perhaps with a colour.

use std::collections::BTreeMap;

use cubewright_text::counted;
use cubewright_voxel::Cell;

use super::xml::Element;
use crate::format::FormatError;
use crate::{Colour, limits};

#[derive(Clone, Copy, Debug)]
pub(super) struct Voxel {
    /// Written `+`: in a target it may stay empty, and in a piece it takes no room.
    pub variable: bool,
    pub colour: Colour,
}

pub(super) type Voxels = BTreeMap<Cell, Voxel>;

pub(super) fn read(element: &Element, colour_count: usize) -> Result<Voxels, FormatError> {
    let [x, y, z]: [u64; 3] = [
        element.required("x")?,
        element.required("y")?,
        element.required("z")?,
    ];
    let places = x.saturating_mul(y).saturating_mul(z);
    if places > limits::TARGET_PLACES as u64 {
        return Err(element.error(format!(
            "a shape of {x} x {y} x {z} is over the limit of {} cells",
            limits::TARGET_PLACES
        )));
    }
    if let Some(kind) = element.number::<u32>("type")?.filter(|&kind| kind != 0) {
        return Err(element.error(format!(
            "this shape is of type {kind}, but only type 0 is known"
        )));
    }
    let marks = element.text.matches(['_', '#', '+']).count();
    if marks as u64 != places {
        return Err(element.error(format!(
            "a shape of {x} x {y} x {z} needs {places} cells, but this one has {marks}"
        )));
    }
    let mut voxels = Vec::<(Cell, Voxel)>::new();
    let mut index = 0;
    let mut takes_colour = false;
    for mark in element.text.chars().filter(|mark| !mark.is_whitespace()) {
        match (mark, voxels.last_mut()) {
            ('0'..='9', Some((_, voxel))) if takes_colour => {
                let number =
                    usize::from(voxel.colour.number()) * 10 + usize::from(mark as u8 - b'0');
                if number > colour_count {
                    let defined = counted(colour_count, "colour");
                    return Err(element.error(format!(
                        "this shape uses colour {number}, but the file defines {defined}"
                    )));
                }
                voxel.colour = Colour::new(number as u8);
            }
            ('_' | '#' | '+', _) => {
                takes_colour = mark != '_';
                if takes_colour {
                    let cell = [index % x, index / x % y, index / x / y]
                        .map(|coordinate| coordinate as i32);
                    voxels.push((
                        cell.into(),
                        Voxel {
                            variable: mark == '+',
                            colour: Colour::NEUTRAL,
                        },
                    ));
                }
                index += 1;
            }
            _ => {
                return Err(element.error(format!(
                    "{mark:?} is out of place in a shape, whose cells are '_', '#' and '+'"
                )));
            }
        }
    }
    Ok(voxels.into_iter().collect())
}

/// The sides and the text of the box from the origin around these cells, which keeps their coordinates.
pub(super) fn write(voxels: &Voxels) -> (Cell, String) {
    let (low, high) =
        Cell::bounds(voxels.keys().copied().chain([Cell::ORIGIN])).unwrap_or_default();
    let mut text = String::new();
    for z in low.z..=high.z {
        for y in low.y..=high.y {
            for voxel in (low.x..=high.x).map(|x| voxels.get(&Cell::new(x, y, z))) {
                text.push(voxel.map_or('_', |voxel| if voxel.variable { '+' } else { '#' }));
                if let Some(voxel) = voxel.filter(|voxel| !voxel.colour.is_neutral()) {
                    text += &voxel.colour.number().to_string();
                }
            }
        }
    }
    (high - low + Cell::new(1, 1, 1), text)
}
