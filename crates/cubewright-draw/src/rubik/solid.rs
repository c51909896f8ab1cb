//! The cube in three dimensions, from above, in front and to the right, at rest or in mid-turn.
//!
//! Space is that of `Size::position`: x towards R, y towards U and z towards F, in half stickers.

use cubewright_rubik::{Face, Move};

use super::look::{BODY, Look, PITCH, Patch, Sticker, WIDTH};
use crate::Colour;
use crate::canvas::{Canvas, Paint, Point};

type Vector = [f64; 3];

/// The viewer sees more of the front than of the right, so that the two cannot be confused.
const YAW: f64 = 32_f64.to_radians();
const TILT: f64 = 27_f64.to_radians();
/// How far a turning layer has gone: enough to see, and too little to lose sight of its stickers.
const TWIST: f64 = 13_f64.to_radians();
/// The frame's width in edges of the cube, with room for a turning layer.
const FRAME: f64 = 1.6;

/// A face's axis, and 1 or -1 for the end of it at which the face lies.
fn direction(face: Face) -> (usize, f64) {
    (
        [1, 0, 2][face as usize % 3],
        if (face as usize) < 3 { 1.0 } else { -1.0 },
    )
}

/// A run of layers that move together, from `low` to `high` along `axis`, turned anticlockwise about it.
#[derive(Clone, Copy)]
struct Slab {
    axis: usize,
    low: f64,
    high: f64,
    angle: f64,
}

impl Slab {
    fn turned(self, mut point: Vector) -> Vector {
        let (sin, cos) = self.angle.sin_cos();
        let u = (self.axis + 1) % 3;
        let v = (self.axis + 2) % 3;
        let before = point;
        point[u] = before[u] * cos - before[v] * sin;
        point[v] = before[u] * sin + before[v] * cos;
        point
    }
}

struct Camera<'a> {
    look: &'a Look,
    /// Half the cube's edge.
    reach: f64,
    width: f64,
}

impl Camera<'_> {
    fn scale(&self) -> f64 {
        self.width / FRAME / (2.0 * self.reach)
    }

    fn project(&self, [x, y, z]: Vector) -> Point {
        let across = x * YAW.cos() - z * YAW.sin();
        let nearer = x * YAW.sin() + z * YAW.cos();
        [across, nearer * TILT.sin() - y * TILT.cos()]
            .map(|offset| self.width / 2.0 + offset * self.scale())
    }

    /// The side of a slab that faces the positive end of the axis `flat`.
    fn outline(&self, slab: Slab, flat: usize) -> [Point; 4] {
        let mut low = [-self.reach; 3];
        let mut high = [self.reach; 3];
        low[slab.axis] = slab.low;
        high[slab.axis] = slab.high;
        low[flat] = high[flat];
        let with = |axis: usize| std::array::from_fn(|i| if i == axis { high[i] } else { low[i] });
        [low, with((flat + 1) % 3), high, with((flat + 2) % 3)]
            .map(|corner| self.project(slab.turned(corner)))
    }

    /// The twist is small, so the faces that can be seen are always U, R and F.
    fn draw(&self, canvas: &mut Canvas, slab: Slab) {
        let size = self.look.size;
        let n = self.look.size.get();
        for flat in 0..3 {
            canvas.polygon(
                &self.outline(slab, flat),
                Paint::fill(BODY).outlined(BODY, 0.2 * self.scale()),
            );
        }
        for (face, shade) in [(Face::U, 0.0), (Face::R, 0.1), (Face::F, 0.02)] {
            let position = |row, column| {
                size.position(size.sticker(face, row, column))
                    .map(f64::from)
            };
            let is_in_slab = |&(row, column): &(usize, usize)| {
                let along = position(row, column)[slab.axis];
                slab.low < along && along <= slab.high
            };
            let patch = |(row, column): (usize, usize)| {
                let sticker = self.look.at(face, row, column);
                let sticker = Sticker {
                    colour: sticker.colour.mix(BODY, shade),
                    ..sticker
                };
                Patch {
                    sticker,
                    middle: [column, row].map(|steps| steps as f64 * PITCH),
                    size: [WIDTH; 2],
                }
            };
            let patches: Vec<Patch> = (0..n * n)
                .map(|at| (at / n, at % n))
                .filter(is_in_slab)
                .map(patch)
                .collect();
            let mut stickers = Canvas::default();
            self.look.draw(&mut stickers, &patches);
            let first = position(0, 0);
            let unit_towards =
                |next: Vector| std::array::from_fn(|i| first[i] + (next[i] - first[i]) / PITCH);
            let plane = [
                first,
                unit_towards(position(0, 1)),
                unit_towards(position(1, 0)),
            ];
            canvas.place_slanted(
                &stickers,
                plane.map(|point| self.project(slab.turned(point))),
            );
        }
    }

    /// An arrow round the turning layers, over the two faces on which they can be seen.
    fn arrow(&self, canvas: &mut Canvas, slab: Slab, is_half_turn: bool) {
        let point = |u: f64, v: f64| {
            let mut point = [(slab.low + slab.high) / 2.0; 3];
            point[(slab.axis + 1) % 3] = u * self.reach;
            point[(slab.axis + 2) % 3] = v * self.reach;
            self.project(slab.turned(point))
        };
        let way = |u, v| {
            if slab.angle > 0.0 {
                point(u, v)
            } else {
                point(v, u)
            }
        };
        let tail = way(1.0, -0.6);
        let bend = way(1.0, 1.0);
        let tip = way(-0.95, 1.0);
        let width = 0.045 * self.width;
        canvas.arrow(&[tail, bend, tip], ARROW, width);
        if is_half_turn {
            canvas.arrow(&[tail, way(1.0, 0.75)], ARROW, width);
        }
    }
}

/// No cube has this colour, and it is dark enough for the arrow's white rim to set it off.
const ARROW: Colour = Colour::hex(0x14161c);

/// The cube in a square frame. With a move, its layers have begun to turn and carry an arrow, which
/// has two heads for a half turn.
pub(super) fn solid(look: &Look, width: f64, turn: Option<Move>) -> Canvas {
    let reach = look.size.get() as f64;
    let camera = Camera { look, reach, width };
    let mut canvas = Canvas::new(width, width);
    let Some(turn) = turn else {
        camera.draw(
            &mut canvas,
            Slab {
                axis: 0,
                low: -reach,
                high: reach,
                angle: 0.0,
            },
        );
        return canvas;
    };
    let (axis, end) = direction(turn.face());
    let depths = turn.depths(look.size);
    let [outer, inner] =
        [depths.start() - 1, *depths.end()].map(|depth| end * (reach - 2.0 * depth as f64));
    let angle = if turn.turns() == 3 {
        end * TWIST
    } else {
        -end * TWIST
    };
    let moving = Slab {
        axis,
        low: outer.min(inner),
        high: outer.max(inner),
        angle,
    };
    let still = |low, high| Slab {
        axis,
        low,
        high,
        angle: 0.0,
    };
    // The viewer is at the positive end of every axis, so this order is from back to front.
    for slab in [still(-reach, moving.low), moving, still(moving.high, reach)] {
        if slab.low < slab.high {
            camera.draw(&mut canvas, slab);
        }
    }
    camera.arrow(&mut canvas, moving, turn.turns() == 2);
    canvas
}
