// Names for the turns that buttons, keys and dragging make, and turns in words.
import { range } from "../core/cells";
import { type Face, FRAMES, type Turn } from "./cube";

export const AMOUNTS = [1, -1, 2] as const;
const SUFFIXES = { 1: "", [-1]: "'", 2: "2" };
const OPPOSITES = { U: "D", D: "U", R: "L", L: "R", F: "B", B: "F" } as const;
/** Each slice and rotation goes the way of one face. */
const SLICES = { M: "L", E: "D", S: "F" } as const;
const ROTATIONS = { x: "R", y: "U", z: "F" } as const;

/** A move without its amount. */
export type Layers = Omit<Turn, "turns">;

export const turnOf = (turning: Layers, turns: Turn["turns"]): Turn => ({
  ...turning,
  name: turning.name + SUFFIXES[turns],
  turns,
});

export function inverseOf(turn: Turn): Turn {
  if (turn.turns === 2) return turn;
  return turnOf({ ...turn, name: turn.name.replace(/'$/, "") }, turn.turns === 1 ? -1 : 1);
}

export const isSameTurn = (turn: Turn, other?: Turn) => turn.name === other?.name;
export const namesOf = (turns: Turn[]) => turns.map((turn) => turn.name).join(" ");

export function layersAt(face: Face, layers: Turn["layers"]): Layers {
  const [first, last] = layers;
  const name = first === last ? `${last > 1 ? last : ""}${face}` : `${last > 2 ? last : ""}${face}w`;
  return { name, face, layers };
}

/** Every reach of a face move that is not a slice, a rotation or a move of the opposite face. */
export function reaches(size: number): Turn["layers"][] {
  const depths = range(size).slice(2);
  return [
    [1, 1],
    ...depths.map((depth): Turn["layers"] => [1, depth]),
    ...depths.filter((depth) => depth <= size / 2).map((depth): Turn["layers"] => [depth, depth]),
  ];
}

export function slices(size: number): Layers[] {
  const middle = (size + 1) / 2;
  return size % 2 ? Object.entries(SLICES).map(([name, face]) => ({ name, face, layers: [middle, middle] })) : [];
}

export function rotations(size: number): Layers[] {
  return Object.entries(ROTATIONS).map(([name, face]) => ({ name, face, layers: [1, size] }));
}

/** One layer, named from the nearer face as a cuber would. */
export function singleLayer(face: Face, layer: number, size: number): Layers {
  const fromBehind = size + 1 - layer;
  const slice = slices(size).find((turning) => turning.face === face || turning.face === OPPOSITES[face]);
  if (slice && layer === fromBehind) return slice;
  return layer < fromBehind ? layersAt(face, [layer, layer]) : layersAt(OPPOSITES[face], [fromBehind, fromBehind]);
}

export function inWords({ face, layers: [first, last], turns }: Turn, size: number): string {
  const side = FRAMES[face].word;
  const way = turns === 2 ? "half way round" : turns === 1 ? "clockwise" : "anticlockwise";
  if (last === 1) return `Turn the ${side} face ${way}`;
  const layers = first === last ? `layer ${first}` : `layers ${first} to ${last}`;
  return `Turn ${last - first + 1 === size ? "the whole cube" : layers} ${way}, seen from the ${side}`;
}
