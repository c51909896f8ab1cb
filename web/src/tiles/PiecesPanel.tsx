// Copying real pieces, cell by cell.
import { ChevronLeft, ChevronRight, FilePlus2, FolderOpen, WandSparkles, X } from "lucide-preact";
import { useState } from "preact/hooks";
import { catalogue } from "../core/catalogue";
import { range } from "../core/cells";
import { Button, FileButton, Section, Select, Stepper } from "../ui/controls";
import { Menu } from "../ui/Menu";
import { SearchStatus } from "../ui/SearchStatus";
import { SquareGrid } from "../ui/SquareGrid";
import { AddPieces } from "./AddPieces";
import { styleOfPiece } from "./building";
import { designAnew, designing, designSize } from "./designing";
import type { Piece } from "./saved";
import {
  builtInPieces,
  impossible,
  openSet,
  pieces,
  piecesIn,
  removePiece,
  SET,
  setCell,
  size,
  startNew,
  store,
} from "./state";

/** The sides of the pieces that can be drawn from nothing. */
const SIDES = range(17).slice(3);
const DIFFICULTIES = [
  [undefined, "Any level"],
  ["easy", "Easy"],
  ["medium", "Medium"],
  ["hard", "Hard"],
] as const;
const storedPage = store.field("page");

function PieceEditor({ piece, index }: { piece: Piece; index: number }) {
  const suspects = impossible.value?.fixes.filter((fix) => fix.piece === index + 1) ?? [];
  const squares = piece.flatMap((cells, row) =>
    cells.map((filled, column) => {
      const suspect = suspects.some((fix) => fix.row === row + 1 && fix.column === column + 1);
      return {
        id: { row, column, filled: filled === 1 },
        row,
        column,
        name: `row ${row + 1}, column ${column + 1}${suspect ? ", perhaps mistyped" : ""}`,
        pressed: filled === 1,
        colour: styleOfPiece(index).colour,
        look: `${filled ? "filled" : ""} ${suspect ? "faulty" : ""}`,
      };
    }),
  );
  const stroke = (first: { filled: boolean }) => {
    const gesture = {};
    return ({ row, column }: { row: number; column: number }) => setCell(index, row, column, !first.filled, gesture);
  };
  return (
    <figure>
      <figcaption>
        <span class="hint">Piece {index + 1}</span>
        {pieces.value.length > SET && (
          <Button once look="icon" icon={X} onClick={() => removePiece(index)}>{`Remove piece ${index + 1}`}</Button>
        )}
      </figcaption>
      <SquareGrid label={`Piece ${index + 1}`} class="tile" squares={squares} stroke={stroke} />
    </figure>
  );
}

function Sources() {
  const builtIns = (catalogue.answer.value?.tiles ?? []).map((set) => ({
    text: set.title,
    run: async () => openSet(set.title, await builtInPieces(set), true),
  }));
  const blanks = SIDES.map((side) => ({ text: `${side}×${side} cells`, run: () => startNew(side) }));
  return (
    <div class="row nowrap source">
      <Menu items={builtIns}>Built-in</Menu>
      <FileButton icon={FolderOpen} onFile={async (file) => openSet(file.name, await piecesIn(file))}>
        Open
      </FileButton>
      <Menu icon={FilePlus2} items={blanks} opensLeft>
        New
      </Menu>
    </div>
  );
}

function Design() {
  const [difficulty, setDifficulty] = useState<string>();
  const sides = `${designSize.value}×${designSize.value}`;
  return (
    <>
      <div class="download">
        <Button icon={WandSparkles} onClick={() => designAnew(difficulty)}>{`Design a new ${sides} set`}</Button>
        <Select label="Difficulty" value={difficulty} options={DIFFICULTIES} onChange={setDifficulty} />
      </div>
      {size.value > 0 && designSize.value > size.value && (
        <p class="hint">Sets smaller than {sides} cannot be designed.</p>
      )}
      <SearchStatus search={designing} hasNoKnownEnd />
    </>
  );
}

export function PiecesPanel() {
  const pages = Math.ceil(pieces.value.length / SET);
  const page = Math.min(storedPage.value, Math.max(0, pages - 1));
  return (
    <Section title="Pieces">
      <Sources />
      <div class="tile-set" style={{ "--side": size.value }}>
        {pieces.value.slice(page * SET, (page + 1) * SET).map((piece, offset) => (
          <PieceEditor key={offset} piece={piece} index={page * SET + offset} />
        ))}
      </div>
      <div class="row spread">
        {pages > 1 ? (
          <Stepper
            label="Set"
            value={page + 1}
            min={1}
            max={pages}
            icons={[ChevronLeft, ChevronRight]}
            onChange={(to) => store.adjust({ page: to - 1 })}
          />
        ) : (
          <p class="hint">Click cells to copy your pieces.</p>
        )}
        <AddPieces />
      </div>
      <Design />
    </Section>
  );
}
