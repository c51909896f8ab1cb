// New sets of pieces.
import { computed } from "@preact/signals";
import { catalogue } from "../core/catalogue";
import { Search } from "../core/search";
import { onChange } from "../core/timing";
import { subject } from "./solving";
import { addPieces, openSet, size } from "./state";

export const designing = new Search();
onChange(subject, () => designing.cancel());

/** The size of the pieces on show, or the least that can be designed if they are smaller. */
export const designSize = computed(() => Math.max(size.value, catalogue.answer.value?.defaults.least_design_size ?? 0));

export async function designAnew(difficulty?: string): Promise<void> {
  const end = await designing.run("tiles/design", { size: designSize.value, difficulty });
  if (end?.status === "finished") openSet("A new design", end.pieces);
}

export async function addDesignedSets(sets: number): Promise<void> {
  const end = await designing.run("tiles/design", { size: size.value, sets });
  if (end?.status === "finished") addPieces(end.pieces);
}
