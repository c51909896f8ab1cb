//! The geometry as data: a shape's exposed faces, and which of them share each edge and corner.

use std::sync::{Arc, OnceLock};

use cubewright_voxel::{Cell, Shape, Symmetry};
use rustc_hash::FxHashMap;

use super::error::PuzzleError;
use super::face::Face;
use super::piece::Orientation;
use crate::limits::{CUBES, FACES};

/// Cells that several faces share and that exactly one of them fills: either the inner cells of an
/// edge, or the single cell at a corner. Each face has four of each, by side.
#[derive(Debug, Default)]
pub(crate) struct Joints {
    of_face: Vec<[u32; 4]>,
    /// Each joint's faces, with the side of each that is in it.
    members: Vec<Vec<(usize, usize)>>,
}

impl Joints {
    fn new(faces: &[Face], place: impl Fn(&Face, usize) -> Cell) -> Self {
        let mut joints = Self::default();
        let mut at_place = FxHashMap::default();
        for (index, face) in faces.iter().enumerate() {
            joints.of_face.push([0, 1, 2, 3].map(|side| {
                let joint = *at_place.entry(place(face, side)).or_insert_with(|| {
                    joints.members.push(Vec::new());
                    joints.members.len() - 1
                });
                joints.members[joint].push((index, side));
                joint as u32
            }));
        }
        joints
    }

    pub(crate) fn all(&self) -> &[Vec<(usize, usize)>] {
        &self.members
    }

    /// The faces and sides in the joint at this side of this face, itself among them.
    pub(crate) fn at(&self, face: usize, side: usize) -> &[(usize, usize)] {
        &self.members[self.of_face[face][side] as usize]
    }
}

/// A symmetry of the shape, as it moves tiles.
#[derive(Debug)]
pub(crate) struct FaceMap {
    pub is_rotation: bool,
    /// For each face, the face whose tile comes to it, and how that tile's matrix changes on the way.
    pub sources: Vec<(u32, Orientation)>,
}

#[derive(Debug)]
struct Geometry {
    shape: Shape,
    faces: Vec<Face>,
    edges: Joints,
    corners: Joints,
    /// For each side of each face, whether it runs against its axis. Edge joints are read along it.
    runs_back: Vec<[bool; 4]>,
    /// The faces that each face touches, and how strongly their pieces bind each other.
    contacts: Vec<Vec<(usize, u32)>>,
    symmetries: OnceLock<Vec<FaceMap>>,
}

/// The outside of a shape made of unit cubes. Clones share their data.
///
/// Two faces meet at an outer, flat or inner joint, and four where cubes touch only along an edge.
/// The walls of a closed cavity are exposed too.
#[derive(Clone, Debug)]
pub struct Surface(Arc<Geometry>);

impl Surface {
    /// The surface of one cube, whose faces are Legrand's A to F.
    pub fn cube() -> Self {
        static CUBE: OnceLock<Surface> = OnceLock::new();
        CUBE.get_or_init(|| {
            let shape = Shape::cuboid(Cell::new(1, 1, 1));
            Self::from_faces(exposed_faces(&shape), shape)
        })
        .clone()
    }

    /// The surface of a box with these numbers of unit cubes along x, y and z.
    pub fn cuboid(sides: [u32; 3]) -> Result<Self, PuzzleError> {
        match sides.iter().map(|&side| u128::from(side)).product::<u128>() {
            0 => Err(PuzzleError::EmptyShape),
            cubes if cubes > CUBES as u128 => Err(PuzzleError::ShapeTooLarge),
            _ => Self::new(&Shape::cuboid(sides.map(|side| side as i32).into())),
        }
    }

    /// The surface of any shape, which need not be connected.
    pub fn new(shape: &Shape) -> Result<Self, PuzzleError> {
        if shape.is_empty() {
            return Err(PuzzleError::EmptyShape);
        }
        let is_far = |&cube: &Cell| {
            <[i32; 3]>::from(cube)
                .iter()
                .any(|at| at.unsigned_abs() as usize > CUBES)
        };
        if shape.len() > CUBES || shape.cells().iter().any(is_far) {
            return Err(PuzzleError::ShapeTooLarge);
        }
        let faces = exposed_faces(shape);
        if faces.len() > FACES {
            return Err(PuzzleError::ShapeTooLarge);
        }
        Ok(Self::from_faces(faces, shape.clone()))
    }

    fn from_faces(faces: Vec<Face>, shape: Shape) -> Self {
        let edges = Joints::new(&faces, |face, side| {
            face.corner(side) + face.corner(side + 1)
        });
        let corners = Joints::new(&faces, Face::corner);
        let runs_back = faces
            .iter()
            .map(|face| [0, 1, 2, 3].map(|side| face.corner(side + 1) < face.corner(side)))
            .collect();
        let contacts = (0..faces.len())
            .map(|face| contacts(face, &edges, &corners))
            .collect();
        Self(Arc::new(Geometry {
            shape,
            faces,
            edges,
            corners,
            runs_back,
            contacts,
            symmetries: OnceLock::new(),
        }))
    }

    /// The unit cubes.
    pub fn shape(&self) -> &Shape {
        &self.0.shape
    }

    /// The exposed faces: by [`letter`](Face::letter), then from the inmost plane outwards, then row by row.
    pub fn faces(&self) -> &[Face] {
        &self.0.faces
    }

    /// The number of cells that pieces of this size fill.
    pub(crate) fn cell_count(&self, size: usize) -> usize {
        let inner = size - 2;
        self.faces().len() * inner * inner
            + self.edges().all().len() * inner
            + self.corners().all().len()
    }

    pub(crate) fn edges(&self) -> &Joints {
        &self.0.edges
    }

    pub(crate) fn corners(&self) -> &Joints {
        &self.0.corners
    }

    pub(crate) fn runs_back(&self, face: usize, side: usize) -> bool {
        self.0.runs_back[face][side]
    }

    pub(crate) fn contacts(&self, face: usize) -> &[(usize, u32)] {
        &self.0.contacts[face]
    }

    /// The rotations and reflections that carry the shape to itself, the identity first.
    pub(crate) fn symmetries(&self) -> &[FaceMap] {
        self.0.symmetries.get_or_init(|| {
            let at_centre = self
                .faces()
                .iter()
                .enumerate()
                .map(|(index, face)| (face.doubled_centre(), index))
                .collect();
            Symmetry::all()
                .filter_map(|symmetry| self.face_map(symmetry, &at_centre))
                .collect()
        })
    }

    fn face_map(&self, symmetry: Symmetry, at_centre: &FxHashMap<Cell, usize>) -> Option<FaceMap> {
        let doubled_middle = self.shape().corner() * 2 + self.shape().size();
        let mut sources = vec![(0, Orientation::default()); self.faces().len()];
        for (index, face) in self.faces().iter().enumerate() {
            let centre = symmetry.apply(face.doubled_centre() - doubled_middle) + doubled_middle;
            let target = *at_centre.get(&centre)?;
            let image = self.faces()[target];
            if image.outward() != symmetry.apply(face.outward()) {
                return None;
            }
            // A flip keeps the top row on top, so where that row goes tells the turns.
            let after_turns = [image.up(), -image.right(), -image.up(), image.right()];
            let turns = after_turns
                .iter()
                .position(|&up| up == symmetry.apply(face.up()))?;
            let change = Orientation::new(!symmetry.is_rotation(), turns as u8);
            sources[target] = (index as u32, change);
        }
        Some(FaceMap {
            is_rotation: symmetry.is_rotation(),
            sources,
        })
    }
}

fn exposed_faces(shape: &Shape) -> Vec<Face> {
    let sides = shape.cells().iter().copied().flat_map(Face::all_of);
    let mut faces: Vec<Face> = sides
        .filter(|face| !shape.contains(face.cube() + face.outward()))
        .collect();
    faces.sort_by_key(|face| {
        let (column, row) = face.column_and_row();
        (face.plane(), row, column)
    });
    faces
}

/// An edge binds more than any corner, and a corner of three faces more than one of six.
fn contacts(face: usize, edges: &Joints, corners: &Joints) -> Vec<(usize, u32)> {
    let mut contacts: Vec<(usize, u32)> = Vec::new();
    for side in 0..4 {
        let edge = edges.at(face, side);
        let corner = corners.at(face, side);
        for (members, strength) in [(edge, 24), (corner, 12 / corner.len() as u32)] {
            for &(other, _) in members.iter().filter(|&&(other, _)| other != face) {
                match contacts.iter_mut().find(|(known, _)| *known == other) {
                    Some((_, total)) => *total += strength,
                    None => contacts.push((other, strength)),
                }
            }
        }
    }
    contacts
}
