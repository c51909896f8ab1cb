// Choosing a method.
import { Sparkles, Square } from "lucide-preact";
import { attempt } from "../core/notices";
import { Button, Section, Segmented } from "../ui/controls";
import { SearchStatus } from "../ui/SearchStatus";
import { revealAnswer } from "../ui/Workspace";
import { isSolved, UNPAINTED } from "./cube";
import { FaultList } from "./FaultList";
import { verdict } from "./faults";
import { quickSearch, solve } from "./solving";
import { mode, size, stickers, store } from "./state";

const METHODS = [
  ["fast", "Fast"],
  ["optimal", "Optimal"],
  ["beginner", "Beginner"],
] as const;
const PROMISES = {
  fast: "At most 20 moves, at once.",
  optimal: "The fewest moves there are, proved.",
  beginner: "Layer by layer, with every step explained.",
};
const method = store.field("method");

async function solveAndShow(): Promise<void> {
  if (await solve()) revealAnswer();
}

export function SolvePanel() {
  if (size.value > 3) {
    return (
      <Section title="Solve">
        <p class="hint">Solving is for the 2×2×2 and the 3×3×3.</p>
      </Section>
    );
  }
  const isFaulty = verdict.answer.value?.solvable === false;
  const isReady = !isSolved(stickers.value) && !stickers.value.includes(UNPAINTED) && !isFaulty;
  // An answer comes at once as a rule, and the second half of a double click must not stop it.
  const isSlow = (quickSearch.seconds.value ?? 0) > 0;
  return (
    <Section title="Solve">
      {size.value === 3 && (
        <Segmented
          label="Method"
          value={method.value}
          options={METHODS}
          onChange={(to) => store.adjust({ method: to })}
        />
      )}
      <div class="row spread nowrap">
        <p class="hint">{PROMISES[size.value === 2 ? "optimal" : method.value]}</p>
        <Button
          once
          look="primary"
          icon={isSlow ? Square : Sparkles}
          disabled={!isReady}
          onClick={() => (isSlow ? quickSearch.cancel() : attempt(solveAndShow()))}
        >
          {isSlow ? "Cancel" : "Solve"}
        </Button>
      </div>
      {mode.value === "turn" && <FaultList />}
      <SearchStatus search={quickSearch} />
    </Section>
  );
}
