// A shape cell by cell, as it is being drawn, and the outline of a space to fill.
import {
  BufferGeometry,
  Group,
  InstancedMesh,
  LineBasicMaterial,
  LineSegments,
  Matrix4,
  MeshPhongMaterial,
} from "three";
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";
import { AXES, box, type Cell, keyOf, mapAxes } from "../core/cells";
import { boundsOf } from "./polycube";
import { inScene, leanFor, type Stage } from "./stage";

export function cubes(cells: Cell[], colour: string, side = 0.95, opacity = 1): InstancedMesh {
  const see = opacity < 1 ? { transparent: true, opacity, depthWrite: false } : {};
  const material = new MeshPhongMaterial({ color: colour, ...see });
  const mesh = new InstancedMesh(new RoundedBoxGeometry(side, side, side, 1, side / 12), material, cells.length);
  cells.forEach((cell, index) => mesh.setMatrixAt(index, new Matrix4().setPosition(inScene(cell))));
  return mesh;
}

function strokes(ends: Cell[]): LineSegments {
  const material = new LineBasicMaterial({ color: "#8a8fa8", transparent: true, opacity: 0.55 });
  return new LineSegments(new BufferGeometry().setFromPoints(ends.map(inScene)), material);
}

/** The edges along which a shape's surface bends. */
export function outline(cells: Cell[]): LineSegments {
  const filled = new Set(cells.map(keyOf));
  const edges = new Map<string, Cell[]>();
  for (const axis of AXES) {
    const square = box(mapAxes((a) => (a === axis ? 1 : 2)));
    for (const cell of cells) {
      for (const shift of square) {
        // The four cells round one edge: it is a crease unless they are all filled or split evenly in two.
        const low = mapAxes((a) => cell[a] - shift[a]);
        const [p, q, r, s] = square.map((at) => filled.has(keyOf(mapAxes((a) => low[a] + at[a]))));
        if ((p === q && r === s) || (p === r && q === s)) continue;
        const end = (along: number) => mapAxes((a) => low[a] + (a === axis ? along : 0.5));
        edges.set(`${axis} ${keyOf(low)}`, [end(-0.5), end(0.5)]);
      }
    }
  }
  return strokes([...edges.values()].flat());
}

/** The squares of the layer that is being drawn. */
function floorGrid([width, depth]: Cell, layer: number): LineSegments {
  const corner = (x: number, y: number): Cell => [x - 0.5, y - 0.5, layer - 0.5];
  return strokes([
    ...box([width + 1, 1, 1]).flatMap(([x]) => [corner(x, 0), corner(x, depth)]),
    ...box([1, depth + 1, 1]).flatMap(([, y]) => [corner(0, y), corner(width, y)]),
  ]);
}

export interface Drawing {
  cells: Cell[];
  /** Cells that may stay empty. */
  optional?: Cell[];
  size: Cell;
}

/** Shows a drawing with the layers above `layer` as glass, so that the one being drawn is in view. */
export function showDrawing(
  stage: Stage,
  { cells, optional = [], size }: Drawing,
  layer: number,
  colour: string,
): void {
  const drawing = new Group().add(floorGrid(size, layer));
  for (const [some, side] of [
    [cells, 0.95],
    [optional, 0.5],
  ] as const) {
    drawing.add(
      cubes(
        some.filter((cell) => cell[2] <= layer),
        colour,
        side,
      ),
    );
    drawing.add(
      cubes(
        some.filter((cell) => cell[2] > layer),
        colour,
        side,
        0.22,
      ),
    );
  }
  stage.show(drawing);
  const bounds = boundsOf([[0, 0, 0], mapAxes((axis) => size[axis] - 1)]);
  stage.frame(bounds, 0.92, leanFor(bounds));
}
