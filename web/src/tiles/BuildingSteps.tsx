// The steps under the 3D view.
import { Message, Segmented } from "../ui/controls";
import { Caption, PlayerBar } from "../ui/PlayerBar";
import { PieceLabel } from "../ui/Results";
import { FOLDS, folds, isCube, plan, player, solids } from "./building";
import { store } from "./state";

const WAYS = [
  [false, "Fold the net"],
  [true, "Piece by piece"],
] as const;

function foldingInstruction(): string {
  if (player.step.value === 0) return "Lay the pieces out like this";
  return player.place.value === FOLDS ? "The cube is closed" : "Fold the sides down";
}

function Step() {
  if (!plan.answer.value) return <strong>Finding a building order…</strong>;
  const step = plan.answer.value.steps[player.step.value - 1];
  const tile = solids.value[step?.tile ?? -1];
  return (
    <>
      {tile && <PieceLabel style={tile} />}
      <strong class="sentences">{step?.caption ?? "Press play, or step forward, to build it."}</strong>
    </>
  );
}

export function BuildingSteps() {
  if (plan.error.value && !folds.value) return <Message tone="bad">{plan.error.value}</Message>;
  return (
    <>
      <div class="row spread steps">
        <Caption player={player}>{folds.value ? <strong>{foldingInstruction()}</strong> : <Step />}</Caption>
        {isCube.value && (
          <Segmented
            label="Way of building"
            value={!folds.value}
            options={WAYS}
            onChange={(to) => store.adjust({ pieceByPiece: to, position: 0 })}
          />
        )}
      </div>
      <PlayerBar player={player} />
    </>
  );
}
