// What is known of a cube's shortest solution. New knowledge only ever narrows it.
import type { Turn } from "./cube";
import type { Bounds, RubikState } from "./saved";
import { namesOf } from "./turns";

export const isProved = ({ atLeast, best }: Bounds) => atLeast >= best.length;

/** Tells apart the cubes that solutions and bounds are about. */
export const cubeOf = ({ start, turns }: RubikState) => `${start} ${namesOf(turns)}`;

/** The bounds of the cube that is shown, which may be some way along the solution. */
export function boundsOfShown({ solution, bounds, position, detour }: RubikState): Bounds | null {
  if (detour.length > 0) return null;
  if (solution?.optimal) {
    // The rest of a shortest solution is a shortest solution.
    const rest = solution.moves.slice(position);
    return { atLeast: rest.length, best: rest };
  }
  return position === 0 ? bounds : null;
}

/** Adds a lower bound, a solution or both. A solution that is being followed stays on show. */
export function narrowed(state: RubikState, atLeast: number, moves?: Turn[]): RubikState {
  if (!state.bounds) return state;
  const best = moves && moves.length < state.bounds.best.length ? moves : state.bounds.best;
  const bounds = { best, atLeast: Math.max(atLeast, state.bounds.atLeast) };
  const { solution } = state;
  if (!solution || solution.steps) return { ...state, bounds };
  const isFollowed = state.position > 0 || state.detour.length > 0;
  const shown = !isFollowed && best.length < solution.moves.length ? best : solution.moves;
  return { ...state, bounds, solution: { moves: shown, optimal: solution.optimal || shown.length <= bounds.atLeast } };
}
