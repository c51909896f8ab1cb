import { SquareGrid } from "../ui/SquareGrid";
import { type Face, FACES, FRAMES, paintOf, placesOf, UNPAINTED } from "./cube";
import { marked, shownStickers } from "./frame";
import { watched } from "./lesson";
import { brush, paint, size as chosenSize } from "./state";

/** Gaps, as shares of a sticker's width. */
const FACE_GAP = 0.3;
const STICKER_GAP = 0.06;

function stroke() {
  const gesture = {};
  return (index: number) => paint(index, brush.value, gesture);
}

/** Typing a colour's first letter paints it. */
function onType(index: number, key: string): boolean {
  const erased = key === "Delete" || key === "Backspace" ? UNPAINTED : undefined;
  const colour = FACES.find((face) => paintOf(face).letter === key.toUpperCase()) ?? erased;
  if (colour) paint(index, colour);
  return colour !== undefined;
}

export function Net({ editable }: { editable?: boolean }) {
  const size = chosenSize.value;
  const stickers = shownStickers.value;
  // Each face is drawn in towards its middle, which sets the six apart.
  const pitch = 1 - FACE_GAP / size;
  const inward = (at: number) => `${100 * (1 - pitch) * ((size - 1) / 2 - at)}%`;
  // Each row of faces has a row of names above it.
  const nameRow = (face: Face) => FRAMES[face].row * (size + 1);
  const squares = placesOf(size).map(({ face, row, column }, index) => {
    const { word, letter, fill, ink } = paintOf(stickers[index]);
    const faulty = marked.value.has(index);
    return {
      id: index,
      column: FRAMES[face].column * size + column,
      row: nameRow(face) + 1 + row,
      name: `${FRAMES[face].word} face, row ${row + 1}, column ${column + 1}: ${word}${faulty ? ", at fault" : ""}`,
      text: letter,
      colour: fill,
      look: faulty ? "faulty" : watched.value.has(index) ? "watched" : "",
      ink,
      style: { translate: `${inward(column)} ${inward(row)}`, scale: `${pitch - STICKER_GAP}` },
    };
  });
  return (
    <SquareGrid
      label="Net of the cube"
      class="net"
      squares={squares}
      stroke={editable ? stroke : undefined}
      onType={onType}
      style={{ "--side": size }}
    >
      {FACES.map((face) => (
        <i
          key={face}
          aria-hidden
          data-name={FRAMES[face].word}
          style={{ gridArea: `${nameRow(face) + 1} / ${FRAMES[face].column * size + 1} / span 1 / span ${size}` }}
        />
      ))}
    </SquareGrid>
  );
}
