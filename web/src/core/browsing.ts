// A list of solutions that grows as the user asks for more.
import * as v from "valibot";
import { wholeNumber } from "./cells";

/** Older solutions make way beyond this many characters, so that the list can be saved. */
const MAX_CHARACTERS = 600_000;

export const found = <S extends v.GenericSchema>(solution: S) =>
  v.object({
    kept: v.array(solution),
    /** How many earlier ones have made way. */
    dropped: wholeNumber(0, Number.MAX_SAFE_INTEGER),
    /** The one shown, as an index into `kept`. */
    index: wholeNumber(0, 1_000_000),
    /** Whether there are no others. */
    complete: v.boolean(),
  });

export interface Found<S> {
  kept: S[];
  dropped: number;
  index: number;
  complete: boolean;
}

export const NONE_FOUND = { kept: [], dropped: 0, index: 0, complete: false };

/** The list with those of `solutions` that it lacks. The one shown always stays. */
export function extended<S>(list: Found<S>, solutions: S[]): Found<S> {
  const known = new Set(list.kept.map((solution) => JSON.stringify(solution)));
  const kept = [...list.kept, ...solutions.filter((solution) => !known.has(JSON.stringify(solution)))];
  const room = Math.ceil(MAX_CHARACTERS / JSON.stringify(kept[0] ?? "").length);
  const excess = Math.max(0, Math.min(list.index, kept.length - room));
  return { ...list, kept: kept.slice(excess), dropped: list.dropped + excess, index: list.index - excess };
}

/** How many solutions one press of Solve or "Find more" asks for. */
export const BATCH = 50;

/** Only the solution that is shown, for a link. */
export function onlyShown<S>({ kept, index, dropped, complete }: Found<S>): Found<S> {
  return { ...NONE_FOUND, kept: kept.slice(index, index + 1), complete: complete && dropped === 0 && kept.length <= 1 };
}
