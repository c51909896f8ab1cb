// Drawing the target and the pieces.
import { Plus, Trash2 } from "lucide-preact";
import { PLAIN } from "../core/styles";
import { counted } from "../core/words";
import type { Drawing } from "../three/voxels";
import { Button, Section, Switch } from "../ui/controls";
import { NumberField, OptionalNumberField, TextField } from "../ui/fields";
import { LayerEditor } from "../ui/LayerEditor";
import { styleOfEntry } from "./building";
import { MAX_COPIES, type Piece } from "./puzzle";
import { TARGET } from "./saved";
import { drawn } from "./scene";
import {
  addPiece,
  documents,
  edit,
  editPiece,
  name,
  puzzle,
  removePiece,
  renamePiece,
  selected,
  setRoomToSpare,
  store,
} from "./state";
import { Volume } from "./Volume";

function Shape(props: { index: number; name: string; colour: string; label?: string; detail?: string }) {
  return (
    <label style={{ "--colour": props.colour }}>
      <input
        type="radio"
        name="shape"
        aria-label={props.name}
        checked={selected.value === props.index}
        onChange={() => store.adjust({ selected: props.index, layer: 0 })}
      />
      <span class="chip" />
      {props.label && props.label !== props.name && <small>{props.label}</small>}
      <b>{props.name}</b>
      {props.detail && <small>{props.detail}</small>}
    </label>
  );
}

function PieceFields({ piece, index }: { piece: Piece; index: number }) {
  const { min, max } = piece;
  return (
    <div class="row even">
      <TextField label="Name" value={piece.name} onChange={(to) => renamePiece(index, to)} />
      <NumberField
        label="Copies"
        value={max}
        min={1}
        max={MAX_COPIES}
        onChange={(to) => editPiece(index, { max: to, min: min === max ? to : Math.min(min, to) })}
      />
      <NumberField
        label="Use at least"
        value={min}
        min={0}
        max={max}
        onChange={(to) => editPiece(index, { min: to })}
      />
    </div>
  );
}

function Rules() {
  const { pieces, target, colours, turn_over: turnOver, max_holes: maxHoles } = puzzle.value;
  const hasOtherRules = colours.length > 0 || pieces.some(({ groups }) => groups.length > 0);
  const hasRoom = target.optional.length > 0;
  return (
    <Section title="Rules">
      <TextField
        label="Name of the puzzle"
        value={name.value}
        onChange={(to) => documents.rename(documents.id.value ?? "", to)}
      />
      <Switch checked={turnOver} onChange={(to) => edit({ turn_over: to })}>
        Flat pieces may be turned over
      </Switch>
      <Switch checked={hasRoom} onChange={setRoomToSpare}>
        The target has room to spare
      </Switch>
      {hasRoom && (
        <OptionalNumberField
          label="Most cells left empty"
          placeholder="Any number"
          value={maxHoles ?? undefined}
          max={target.optional.length}
          onChange={(to) => edit({ max_holes: to ?? null })}
        />
      )}
      {hasOtherRules && <p class="hint">The file’s rules on colours and groups still apply, and are saved with it.</p>}
    </Section>
  );
}

export function DrawPanel() {
  const { pieces, target } = puzzle.value;
  const index = selected.value;
  const piece = pieces[index];
  const onChange = ({ cells, optional = [], size }: Drawing, gesture?: unknown) =>
    piece
      ? editPiece(index, { cells, size }, gesture)
      : edit({ target: { ...target, cells, optional, size } }, gesture);
  return (
    <>
      <Section
        title="Shapes"
        aside={
          <Button look="plain" icon={Plus} onClick={addPiece}>
            Add a piece
          </Button>
        }
      >
        <div class="shapes" role="radiogroup" aria-label="Shape to draw">
          <Shape index={TARGET} name="Target" colour={PLAIN.colour} />
          {pieces.map((entry, at) => (
            <Shape
              key={at}
              index={at}
              name={entry.name}
              colour={styleOfEntry(at).colour}
              label={styleOfEntry(at).label}
              detail={entry.max > 1 ? `×${entry.max}` : undefined}
            />
          ))}
        </div>
        <Volume />
      </Section>
      <Section
        title={`${piece ? "Piece" : "Target"} of ${counted(drawn.value.drawing.cells.length, "cell")}`}
        aside={
          piece && (
            <Button once look="plain" icon={Trash2} onClick={() => removePiece(index)}>
              Remove
            </Button>
          )
        }
      >
        {piece && <PieceFields key={index} piece={piece} index={index} />}
        <LayerEditor {...drawn.value} onChange={onChange} onLayer={(layer) => store.adjust({ layer })} />
        <p class="hint">Layers go from the table up, each seen from above. A dot marks a cell in the layer below.</p>
      </Section>
      <Rules />
    </>
  );
}
