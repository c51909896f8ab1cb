// What is wrong with the cube that is shown.
import { computed } from "@preact/signals";
import { Lookup } from "../core/lookup";
import { ask } from "../engine";
import { solved } from "./cube";
import { mode, size, solution, start, stickers } from "./state";

/** Turning never breaks a cube that was solved, or that has a solution. */
const isKnownSound = computed(() => start.value === solved(size.value) || solution.value !== null);

export const verdict = new Lookup(
  () => (isKnownSound.value && mode.value === "turn" ? null : { state: stickers.value }),
  (request, signal) => ask("rubik/check", request, signal),
);

/** The places of the stickers at fault. */
export const faultyStickers = computed(() => new Set(verdict.answer.value?.faults.flatMap((fault) => fault.stickers)));
