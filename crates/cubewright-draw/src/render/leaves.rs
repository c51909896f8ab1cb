//! A canvas without its nesting.

use cubewright_control::Stopped;
use tiny_skia::Transform;

use crate::budget::Budget;
use crate::canvas::{Canvas, Element, Outline, Paint, Point};
use crate::font::Font;

/// An element that is no group.
#[derive(Clone, Copy)]
pub(super) enum Leaf<'a> {
    Figure(&'a Outline, &'a Paint),
    Text(&'a Point, &'a str, &'a Font),
}

/// A leaf, and what carries it to the page.
pub(super) struct Placed<'a> {
    pub leaf: Leaf<'a>,
    pub transform: Transform,
}

/// The leaves of a canvas from the back to the front, enlarged by `scale`.
pub(super) fn flatten<'a>(
    canvas: &'a Canvas,
    scale: f64,
    budget: &Budget,
) -> Result<Vec<Placed<'a>>, Stopped> {
    let mut leaves = Vec::new();
    let whole = Transform::from_scale(scale as f32, scale as f32);
    let mut open_groups = vec![(canvas.elements().iter(), whole)];
    while let Some((elements, transform)) = open_groups.last_mut() {
        let transform = *transform;
        let leaf = match elements.next() {
            Some(Element::Figure(outline, paint)) => Leaf::Figure(outline, paint),
            Some(Element::Text {
                baseline,
                text,
                font,
            }) => Leaf::Text(baseline, text, font),
            Some(Element::Group { matrix, elements }) => {
                let [a, b, c, d, x, y] = matrix.map(|value| value as f32);
                let inner = transform.pre_concat(Transform::from_row(a, b, c, d, x, y));
                open_groups.push((elements.iter(), inner));
                continue;
            }
            None => {
                open_groups.pop();
                continue;
            }
        };
        leaves.push(Placed { leaf, transform });
        budget.tick_beside(size_of_val(&leaves[..]) as u64)?;
    }
    Ok(leaves)
}
