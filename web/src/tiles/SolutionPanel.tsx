// Looking at the solutions that have been found.
import { attempt } from "../core/notices";
import { Section } from "../ui/controls";
import { Browser, PieceLabel } from "../ui/Results";
import { folds, player, solids } from "./building";
import type { Solution } from "./saved";
import { search, solve } from "./solving";
import { solution, solutions, store } from "./state";

/** For 1 to 3 quarter turns anticlockwise. */
const TURNS = ["turned 90° anticlockwise", "turned 180°", "turned 90° clockwise"];

function placement({ flipped, turns }: Solution["tiles"][number]): string {
  const words = [];
  if (flipped) words.push("flipped");
  if (turns > 0) words.push(TURNS[turns - 1]);
  return words.join(", ") || "as drawn";
}

/** How each piece lies in the flat net. */
function Faces({ tiles }: Solution) {
  return (
    <ul class="faces" aria-label="Faces">
      {tiles.map((tile, face) => {
        const style = solids.value[face];
        return (
          <li key={face}>
            {style && <PieceLabel style={style} />}
            {placement(tile)}
          </li>
        );
      })}
    </ul>
  );
}

export function SolutionPanel() {
  const found = solutions.value;
  return (
    <Section isAnswer title="Solutions">
      <Browser
        found={found}
        onMore={search.isRunning.value ? undefined : () => attempt(solve())}
        onShow={(index) => store.adjust({ found: { ...found, index }, position: player.step.peek() })}
      />
      {solution.value && folds.value && <Faces {...solution.value} />}
    </Section>
  );
}
