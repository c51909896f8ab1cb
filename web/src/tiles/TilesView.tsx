import { Puzzle } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { counted } from "../core/words";
import { ask } from "../engine";
import type { Family } from "../ui/family";
import { Workspace } from "../ui/Workspace";
import { pieceStyles, plan } from "./building";
import { BuildingSteps } from "./BuildingSteps";
import { PiecesPanel } from "./PiecesPanel";
import { SavePanel } from "./SavePanel";
import { tilesScene } from "./scene";
import { facesOf } from "./shapes";
import { SolutionPanel } from "./SolutionPanel";
import { SolvePanel } from "./SolvePanel";
import { builtInPieces, documents, drawing, name, openSet, pieces, shape, solution } from "./state";

function status(): string {
  if (drawing.value) return `A shape with ${counted(facesOf(shape.value.cells), "face")}`;
  if (solution.value) return `Solved with ${counted(solution.value.tiles.length, "piece")}`;
  return counted(pieces.value.length, "piece");
}

function View() {
  useEffect(() => plan.follow(), []);
  useEffect(() => pieceStyles.follow(), []);
  const isSolved = !drawing.value && solution.value !== undefined;
  return (
    <Workspace scene={tilesScene} title={name.value} status={status()} below={isSolved && <BuildingSteps />}>
      <PiecesPanel />
      <SolvePanel />
      {isSolved && <SolutionPanel />}
      <SavePanel />
    </Workspace>
  );
}

async function openFirst(): Promise<void> {
  const [first] = (await ask("built-ins", {})).tiles;
  if (!first) return;
  const set = await builtInPieces(first);
  if (documents.id.value === null) openSet(first.title, set, true);
}

export const tiles: Family = { title: "Tiles", Icon: Puzzle, View, documents, openFirst };
