// The program's moves, held to an independent model of the cube: that of the `cubing` package. No browser is started.
import assert from "node:assert";
import { expect, test } from "@playwright/test";
import { KPuzzle } from "cubing/kpuzzle";
import { ExperimentalPGNotation, getPuzzleGeometryByName, type StickerDatSticker } from "cubing/puzzle-geometry";

const SEQUENCES = 40;
const AMOUNTS = ["", "2", "'"];

/** The faces in the order of a state, with the directions of their rows and columns. In `cubing`, y is up and z front. */
const FACES = [
  { name: "U", right: [1, 0, 0], down: [0, 0, 1] },
  { name: "R", right: [0, 0, -1], down: [0, -1, 0] },
  { name: "F", right: [1, 0, 0], down: [0, -1, 0] },
  { name: "D", right: [1, 0, 0], down: [0, 0, -1] },
  { name: "L", right: [0, 0, 1], down: [0, -1, 0] },
  { name: "B", right: [-1, 0, 0], down: [0, -1, 0] },
];

function present<T>(value: T | undefined): T {
  assert(value !== undefined);
  return value;
}

/** How far the sticker lies in a direction, rounded so that the stickers of one row are equal. */
function along(direction: number[], { coords }: StickerDatSticker): number {
  let sum = 0;
  for (const [index, coordinate] of coords.entries()) sum += coordinate * present(direction[index % 3]);
  return Math.round(sum * 1000);
}

/** Returns the function from moves to the state that `cubing` gives them. */
function model(size: number): (moves: string) => string {
  const geometry = getPuzzleGeometryByName(`${size}x${size}x${size}`, { allMoves: true, addRotations: true });
  const notation = new ExperimentalPGNotation(geometry, geometry.getOrbitsDef(true));
  const definition = notation.remapKPuzzleDefinition(geometry.getKPuzzleDefinition(true));
  const puzzle = new KPuzzle(definition, { experimentalPGNotation: notation });
  const { stickers, faces } = geometry.get3d();
  const faceOf = (sticker: StickerDatSticker): string => present(faces[sticker.face]).name;
  const places = FACES.flatMap(({ name, right, down }) =>
    stickers
      .filter((sticker) => faceOf(sticker) === name && !sticker.isDup)
      .toSorted((a, b) => along(down, a) - along(down, b) || along(right, a) - along(right, b)),
  );

  return (moves) => {
    const orbits = puzzle.algToTransformation(moves).transformationData;
    const letters = places.map(({ orbit, ord: slot, ori: side }) => {
      const sides = puzzle.lookupOrbitDefinition(orbit).numOrientations;
      const { permutation, orientationDelta } = present(orbits[orbit]);
      const piece = permutation[slot];
      const homeSide = (side + sides - present(orientationDelta[slot])) % sides;
      const home = places.find((place) => place.orbit === orbit && place.ord === piece && place.ori === homeSide);
      return faceOf(present(home));
    });
    return letters.join("");
  };
}

/** Every way to name the layers that turn. */
function layerNames(size: number): string[] {
  const names = ["x", "y", "z"];
  if (size % 2 === 1) names.push("M", "E", "S");
  if (size > 3) names.push("m", "e", "s");
  for (const { name: face } of FACES) {
    const lower = face.toLowerCase();
    names.push(face);
    if (size > 2) names.push(`${face}w`, lower);
    for (let layer = 2; layer < size; layer++) {
      names.push(`${layer}${face}`, `${layer}${face}w`, `${layer}${lower}`);
      if (layer > 2) names.push(`2-${layer}${lower}`);
    }
  }
  return names;
}

/** Random moves and brackets, from the Park-Miller generator. */
function randomSequences(names: string[], seed: number): string[] {
  let state = seed;
  function pick<T>(choices: T[]): T {
    state = (state * 48_271) % 2_147_483_647;
    return present(choices[state % choices.length]);
  }
  const move = (): string => pick(names) + pick(AMOUNTS);
  const parts = [
    move,
    () => `[${move()} ${move()}, ${move()}]`,
    () => `[${move()}: [${move()}, ${move()}]]`,
    () => `(${move()} ${move()})${pick(["2", "3", "'"])}`,
  ];
  return Array.from({ length: SEQUENCES }, () => Array.from({ length: 12 }, () => pick(parts)()).join(" "));
}

for (const size of [2, 3, 4, 5, 6, 7]) {
  test(`moves turn a cube of size ${size} as they do in cubing`, async ({ request }) => {
    const stateAfter = model(size);
    const names = layerNames(size);
    // The first sequence has every name, whatever the random ones leave out.
    for (const moves of [names.join(" "), ...randomSequences(names, size)]) {
      const answer = await request.post("/api/rubik/moves", { data: { size, moves } });
      expect(await answer.json(), moves).toMatchObject({ state: stateAfter(moves) });
    }
  });
}
