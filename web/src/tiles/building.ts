// The steps of the solution that is shown, and the player that goes through them.
import { computed } from "@preact/signals";
import { Lookup } from "../core/lookup";
import { Player } from "../core/motion";
import { PLAIN } from "../core/styles";
import { onChange } from "../core/timing";
import { ask } from "../engine";
import type { Solid } from "../three/polycube";
import type { Solution } from "./saved";
import { pieces, question, SET, solution, store } from "./state";

/** Four sides and a lid fold up round the first face. */
export const FOLDS = 5;
/** However large the shape, it grows in about this many seconds at most. */
const LONGEST_GROWTH = 15;

export const layoutOf = ({ tiles }: Solution) => tiles.map(({ piece, flipped, turns }) => ({ piece, flipped, turns }));

export const plan = new Lookup(
  () => (solution.value ? { puzzle: question.value, tiles: layoutOf(solution.value) } : null),
  (request, signal) => ask("tiles/plan", request, signal),
);

export const pieceStyles = new Lookup(
  () => ({ count: pieces.value.length }),
  (request, signal) => ask("tiles/styles", request, signal),
);
export const styleOfPiece = (index: number) => pieceStyles.latest.value?.styles[index] ?? PLAIN;

export const solids = computed((): Solid[] => {
  const styles = plan.answer.value?.styles;
  const tiles = solution.value?.tiles ?? [];
  return tiles.map(({ piece, cells }, index) => ({ ...(styles?.[index] ?? styleOfPiece(piece - 1)), cells }));
});

const pieceByPiece = store.field("pieceByPiece");
export const isCube = computed(() => solution.value?.tiles.length === SET);
export const folds = computed(() => isCube.value && !pieceByPiece.value);
const length = computed(() => (folds.value ? FOLDS : (solution.value?.tiles.length ?? 0)));

export const player = new Player({
  length,
  position: store.field("position"),
  moved: (position) => store.adjust({ position }),
  rate: () => (folds.peek() ? 1.1 : Math.max(2, length.peek() / LONGEST_GROWTH)),
});
onChange(solution, () => player.reset());
onChange(folds, () => player.reset());
