// Draws a shape one layer at a time, each seen from above.
import { ChevronDown, ChevronUp, Eraser, PaintBucket } from "lucide-preact";
import { useState } from "preact/hooks";
import { AXES, box, type Cell, keyOf, mapAxes, without } from "../core/cells";
import type { Drawing } from "../three/voxels";
import { Button, Message, Segmented, Stepper } from "./controls";
import { NumberField } from "./fields";
import { SquareGrid } from "./SquareGrid";

const MAX_SIDE = 100;
const MAX_SQUARES = 2500;
const MAX_VOLUME = 30_000;
const SIDES = ["Width", "Depth", "Height"] as const;

interface Props {
  drawing: Drawing;
  layer: number;
  colour: string;
  onLayer: (layer: number) => void;
  onChange: (drawing: Drawing, gesture?: unknown) => void;
}

/** A full box stays full as it grows; any other drawing keeps the cells that still fit. */
function resized({ cells, optional, size: before }: Drawing, size: Cell): Drawing {
  const fits = (cell: Cell) => AXES.every((axis) => cell[axis] < size[axis]);
  const volume = before[0] * before[1] * before[2];
  const kept = (some: Cell[]) => (some.length === volume && volume > 1 ? box(size) : some.filter(fits));
  return { size, cells: kept(cells), optional: optional && kept(optional) };
}

export function LayerEditor({ drawing, layer, colour, onLayer, onChange }: Props) {
  const { cells, optional, size } = drawing;
  const [chosenPen, setPen] = useState<"cells" | "optional">("cells");
  const pen = optional ? chosenPen : "cells";
  const keys = { cells: new Set(cells.map(keyOf)), optional: new Set(optional?.map(keyOf)) };
  const drawable = size[0] * size[1] <= MAX_SQUARES;
  const plane = drawable ? box([size[0], size[1], 1]).map(([x, row]): Cell => [x, size[1] - 1 - row, layer]) : [];

  const stroke = (first: Cell) => {
    const adding = !keys[pen].has(keyOf(first));
    const gesture = {};
    let drawn = drawing;
    return (cell: Cell) => {
      drawn = { size, cells: without(drawn.cells, cell), optional: drawn.optional && without(drawn.optional, cell) };
      if (adding) drawn[pen]?.push(cell);
      onChange(drawn, gesture);
    };
  };

  const elsewhere = (cell: Cell) => cell[2] !== layer;
  const setLayer = (filled: Cell[]) => {
    const next = { size, cells: cells.filter(elsewhere), optional: optional?.filter(elsewhere) };
    next[pen]?.push(...filled);
    onChange(next);
  };

  const squares = plane.map((cell) => {
    const [x, y] = cell;
    const maybe = keys.optional.has(keyOf(cell));
    const filled = keys.cells.has(keyOf(cell));
    const below = keys.cells.has(keyOf([x, y, layer - 1]));
    const name = `x ${x + 1}, y ${y + 1}${maybe ? ", may stay empty" : ""}`;
    const look = maybe ? "optional" : filled ? "filled" : below ? "over" : "";
    return {
      id: cell,
      column: x,
      row: size[1] - 1 - y,
      name,
      pressed: filled || maybe,
      text: maybe ? "?" : "",
      colour,
      look,
    };
  });

  return (
    <div class="stack">
      <div class="row even">
        {AXES.map((axis) => (
          <NumberField
            key={axis}
            label={SIDES[axis]}
            value={size[axis]}
            min={1}
            max={Math.max(
              size[axis],
              Math.min(MAX_SIDE, Math.floor((MAX_VOLUME * size[axis]) / (size[0] * size[1] * size[2]))),
            )}
            onChange={(side) =>
              onChange(
                resized(
                  drawing,
                  mapAxes((a) => (a === axis ? side : size[a])),
                ),
              )
            }
          />
        ))}
      </div>
      <div class="well">
        <div class="row spread">
          <Stepper
            label="Layer"
            value={layer + 1}
            min={1}
            max={size[2]}
            icons={[ChevronDown, ChevronUp]}
            onChange={(to) => onLayer(to - 1)}
          />
          <div class="row tight">
            <Button look="icon" icon={PaintBucket} disabled={!drawable} onClick={() => setLayer(plane)}>
              Fill the layer
            </Button>
            <Button look="icon" icon={Eraser} onClick={() => setLayer([])}>
              Clear the layer
            </Button>
          </div>
        </div>
        {drawable ? (
          <div class="scroll">
            <SquareGrid label={`Layer ${layer + 1}, seen from above`} class="layer" squares={squares} stroke={stroke} />
          </div>
        ) : (
          <Message tone="note">A layer of more than {MAX_SQUARES} squares is too large to draw here.</Message>
        )}
        {optional && (
          <Segmented
            label="What a click draws"
            value={pen}
            onChange={setPen}
            options={
              [
                ["cells", "Must be filled"],
                ["optional", "May stay empty"],
              ] as const
            }
          />
        )}
      </div>
    </div>
  );
}
