// What the cube looks like at this instant: a state, and perhaps a turn that is under way.
import { batch, computed, signal } from "@preact/signals";
import { ease, Glide } from "../core/motion";
import { type Turn, turned } from "./cube";
import { faultyStickers } from "./faults";
import { detour, makeTurns, path, player, size, solutionMoves, start, turns } from "./state";

export interface Frame {
  stickers: string;
  /** A turn, and how much of it has been made. */
  turning?: { turn: Turn; part: number };
}

const TURNS_A_SECOND = 5.5;
/** However many turns are waiting, the picture catches up in this many seconds. */
const LONGEST_CATCH_UP = 1.8;

/** The turns that the picture runs along to catch up with the store: forward after a move, back after an undo. */
const trail = signal<Turn[]>([]);
const glide = new Glide();
/** A layer that the pointer holds. */
export const held = signal<Frame["turning"]>(undefined);

const begins = (long: Turn[], short: Turn[]) => short.every((turn, index) => turn.name === long[index]?.name);

const cube = computed(() => ({ start: start.value, turns: turns.value, detour: detour.value, path: path.value }));
let before = cube.peek();
cube.subscribe((now) => {
  const was = before;
  before = now;
  // The player animates its own steps.
  if (now.turns === was.turns && now.detour === was.detour && now.start === was.start) return;
  const line = glide.moving.peek() ? trail.peek() : was.path;
  const from = glide.moving.peek() ? glide.value.peek() : was.path.length;
  const reached = line.slice(0, Math.ceil(from));
  const forward = begins(now.path, reached);
  const same = now.start === was.start;
  batch(() => {
    trail.value = same && !forward && begins(reached, now.path) ? reached : now.path;
    if (held.peek() || !same) glide.jump(now.path.length);
    else glide.jump(forward || trail.peek() === reached ? from : 0);
    glide.hurry(now.path.length, TURNS_A_SECOND, LONGEST_CATCH_UP);
  });
});

/** Makes a turn that the pointer has already shown. */
export function completeHeldTurn(turn?: Turn): void {
  if (turn) makeTurns([turn]);
  held.value = undefined;
}

export const catchingUp = glide.moving;
const solving = computed(() => [...turns.value, ...(solutionMoves.value ?? [])]);
const line = computed(() => {
  if (catchingUp.value) return trail.value;
  return detour.value.length > 0 ? path.value : solving.value;
});
const place = computed(() => {
  if (catchingUp.value) return glide.value.value;
  return detour.value.length > 0 ? path.value.length : turns.value.length + player.place.value;
});
const made = computed(() => Math.floor(place.value));

export const shownStickers = computed(() => turned(start.value, line.value.slice(0, made.value), size.value));

export const frame = computed((): Frame => {
  const turn = line.value[made.value];
  const part = ease(place.value - made.value);
  return { stickers: shownStickers.value, turning: held.value ?? (turn && part > 0 ? { turn, part } : undefined) };
});

/** Faults are marked once the picture has caught up with the cube that was checked. */
export const marked = computed(() => (catchingUp.value ? new Set<number>() : faultyStickers.value));
