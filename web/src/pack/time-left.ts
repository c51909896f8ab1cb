// How long a count still needs.

/** An estimate from samples of the search tree is seldom further out than this factor. */
const ESTIMATE_ERROR = 4;

/**
 * The pace of the progress bar is the better guide for a short count. In a vast one the bar runs far ahead of the work,
 * so the pace is believed only where the estimate bears it out.
 */
export function secondsLeftToCount(estimated: number | null, spent: number, atPace?: number): number | undefined {
  if (estimated === null) return undefined;
  if (atPace !== undefined && estimated <= ESTIMATE_ERROR * (spent + atPace)) return atPace;
  return estimated > spent ? estimated - spent : undefined;
}
