// Solutions and counts, as the packing and tile panels show them.
import { ChevronLeft, ChevronRight } from "lucide-preact";
import type { Found } from "../core/browsing";
import type { Style } from "../core/styles";
import { Button, Stepper } from "./controls";

interface BrowserProps {
  found: Found<unknown>;
  onShow: (index: number) => void;
  /** Left out while a search is running. */
  onMore?: () => void;
}

export function Browser({ found: { kept, dropped, index, complete }, onShow, onMore }: BrowserProps) {
  return (
    <div class="row spread">
      <Stepper
        label="Solution"
        value={dropped + index + 1}
        min={dropped + 1}
        max={dropped + kept.length}
        icons={[ChevronLeft, ChevronRight]}
        onChange={(to) => onShow(to - dropped - 1)}
      />
      {complete ? (
        <span class="hint">There are no others.</span>
      ) : (
        <Button disabled={!onMore} onClick={onMore}>
          Find more
        </Button>
      )}
    </div>
  );
}

export function PieceLabel({ style }: { style: Style }) {
  return (
    <b class="piece-label" style={{ "--colour": style.colour, "--ink": style.ink }}>
      {style.label}
    </b>
  );
}

export function Figures({ figures }: { figures: [name: string, value: string][] }) {
  return (
    <dl class="figures">
      {figures.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
