// Looking at the solutions that have been found.
import { box, extent, keyOf, range } from "../core/cells";
import { attempt } from "../core/notices";
import { Section, Slider } from "../ui/controls";
import { Browser } from "../ui/Results";
import { SquareGrid } from "../ui/SquareGrid";
import { solids } from "./building";
import { targetCells } from "./puzzle";
import { height, layersShown } from "./scene";
import { search, solve } from "./solving";
import { puzzle, solution, solutions, store } from "./state";

/** A larger box has no layer plan on the page, only in the instructions. */
const MAX_PLAN_SQUARES = 4000;

function LayerPlan() {
  const [width, depth, layers] = extent(targetCells(puzzle.value));
  if (width * depth * layers > MAX_PLAN_SQUARES) return null;
  const owners = new Map(solids.value.flatMap((solid) => solid.cells.map((cell) => [keyOf(cell), solid])));
  const layer = (z: number) =>
    box([width, depth, 1]).map(([x, row]) => {
      const owner = owners.get(keyOf([x, depth - 1 - row, z]));
      return { id: null, column: x, row, name: "", text: owner?.label, colour: owner?.colour, ink: owner?.ink };
    });
  return (
    <div class="plans" tabIndex={0} role="group" aria-label="Layers seen from above">
      {range(layers).map((z) => {
        const squares = layer(z);
        const rows = range(depth).map((row) =>
          squares
            .slice(row * width, (row + 1) * width)
            .map(({ text }) => text ?? "empty")
            .join(" "),
        );
        return (
          <figure key={z} style={{ "--columns": width }}>
            <SquareGrid label={`Layer ${z + 1}: ${rows.join("; ")}`} class="plan" squares={squares} />
            <figcaption class="hint">Layer {z + 1}</figcaption>
          </figure>
        );
      })}
    </div>
  );
}

const explode = store.field("explode");

export function SolutionPanel() {
  const found = solutions.value;
  const level = solution.value?.level;
  return (
    <Section isAnswer title="Solutions" aside={level && <span class="hint">Level {level.join(".")}</span>}>
      <Browser
        found={found}
        onShow={(index) => store.adjust({ found: { ...found, index }, stepsLeft: 0 })}
        onMore={search.isRunning.value ? undefined : () => attempt(solve())}
      />
      <div class="sliders">
        <Slider
          label="Explode"
          min={0}
          max={1}
          step={0.02}
          value={explode.value}
          text={`${Math.round(explode.value * 100)}%`}
          onChange={(to) => store.adjust({ explode: to })}
        />
        {height.value > 1 && (
          <Slider
            label="Layers"
            min={1}
            max={height.value}
            value={layersShown.value}
            text={`${layersShown.value} of ${height.value}`}
            onChange={(to) => store.adjust({ peeled: height.value - to })}
          />
        )}
      </div>
      <LayerPlan />
    </Section>
  );
}
