// The 3D view: the shape being drawn, the loose pieces, or a solution folding or growing.
import { computed, effect } from "@preact/signals";
import { type Cell, mapAxes } from "../core/cells";
import { labelsShown } from "../core/preferences";
import { PLAIN } from "../core/styles";
import { Assembly, type Step } from "../three/assembly";
import { solidOf } from "../three/polycube";
import { inScene, type Stage } from "../three/stage";
import { showTray } from "../three/tray";
import { showDrawing } from "../three/voxels";
import { folds, plan, player, solids, styleOfPiece } from "./building";
import { showFolding } from "./folding";
import type { Piece, Solution } from "./saved";
import { drawing, pieces, shape, size, solution, store } from "./state";

const MAX_ON_TRAY = 60;

export const layer = computed(() => Math.min(store.state.value.layer, shape.value.size[2] - 1));
const labelSize = computed(() => (labelsShown.value ? 0.4 * size.value : 0));

const cellsOf = (piece: Piece) =>
  piece.flatMap((cells, row) => cells.flatMap((filled, x): Cell[] => (filled ? [[x, -row, 0]] : [])));

function showPieces(stage: Stage): void {
  const finish = { labelSize: labelSize.value, coarse: pieces.value.length > 12 };
  const loose = pieces.value.slice(0, MAX_ON_TRAY);
  showTray(
    stage,
    loose.map((piece, index) => solidOf({ ...styleOfPiece(index), cells: cellsOf(piece) }, finish)),
  );
}

function showNet(stage: Stage, { tiles }: Solution): (() => void) | undefined {
  const [first, ...others] = solids.value.map((solid, index) => ({
    object: solidOf(solid, { labelSize: labelSize.value }),
    outward: inScene(tiles[index]?.outward ?? [0, 0, 1]),
  }));
  if (!first) return undefined;
  const pose = showFolding(stage, [first, ...others], size.value);
  return effect(() => pose(player.place.value));
}

function showSteps(stage: Stage, { tiles }: Solution): () => void {
  const order = plan.answer.value?.steps.map((step) => step.tile) ?? [];
  const steps = order.map((tile, made): Step => ({
    moving: [tile],
    by: mapAxes((axis) => -(tiles[tile]?.outward[axis] ?? 0) * size.value),
    present: [0, made + 1],
    shifted: [],
  }));
  const assembly = new Assembly(stage, solids.value, { order, steps }, labelSize.value);
  return effect(() => {
    const place = player.place.value;
    const highlighted = place < steps.length ? steps[player.step.value - 1]?.moving : undefined;
    assembly.pose({ place, explode: 0, highlighted });
  });
}

export function tilesScene(stage: Stage): (() => void) | undefined {
  if (drawing.value) showDrawing(stage, shape.value, layer.value, PLAIN.colour);
  else if (!solution.value) showPieces(stage);
  else return folds.value ? showNet(stage, solution.value) : showSteps(stage, solution.value);
  return undefined;
}
