// The files that tiles can be saved as.
import { signal } from "@preact/signals";
import { catalogue } from "../core/catalogue";
import { download, fileName, saveFile } from "../core/files";
import { preferences } from "../core/preferences";
import { onChange } from "../core/timing";
import { Button, Message, Section } from "../ui/controls";
import { Download, Millimetres } from "../ui/Download";
import { folds, layoutOf } from "./building";
import { subject, whyNoCube } from "./solving";
import { name, pieces, question, size, solution } from "./state";

type ExportFormat = "svg" | "pdf" | "stl";

/** A plan that was held back, because its pieces make no cube. */
const warning = signal<{ reason: string; format: ExportFormat } | null>(null);
onChange(subject, () => (warning.value = null));

async function savePieces(format: string): Promise<void> {
  const text = pieces.value.map((piece) => piece.map((row) => `${row.join(" ")}\n`).join("")).join("\n");
  saveFile(fileName(name.value, format), new Blob([text]));
}

async function savePicture(format: "pdf" | "svg" | "png"): Promise<void> {
  if (!solution.value) return;
  const view = folds.value ? ("net" as const) : ("steps" as const);
  const request = { puzzle: question.value, tiles: layoutOf(solution.value), title: name.value, view, format };
  await download("tiles/picture", request, fileName(`${name.value} solution`, format));
}

function savePlan(format: ExportFormat): Promise<void> {
  const { side, thickness, kerf, clearance } = preferences.value.tileSizes;
  warning.value = null;
  const request = { pieces: pieces.value, format, side, thickness, kerf, clearance };
  return download("tiles/export", request, fileName(name.value, format));
}

async function savePlanIfSound(format: ExportFormat): Promise<void> {
  const asked = subject.value;
  const reason = await whyNoCube();
  if (subject.value !== asked) return;
  if (reason) warning.value = { reason, format };
  else await savePlan(format);
}

function Warning({ reason, format }: { reason: string; format: ExportFormat }) {
  return (
    <Message tone="bad">
      <div class="stack">
        <p>These pieces make no cube: {reason}. Solve shows where a cell may be wrong.</p>
        <Button onClick={() => savePlan(format)}>Download it anyway</Button>
      </div>
    </Message>
  );
}

export function SavePanel() {
  const defaults = catalogue.answer.value?.defaults;
  const thickness = preferences.value.tileSizes["thickness"] ?? defaults?.tile_thickness;
  return (
    <Section title="Save">
      <Download formats={["txt"]} save={savePieces}>
        Pieces as text
      </Download>
      <Download formats={["pdf", "svg", "png"]} disabled={!solution.value} save={savePicture}>
        Picture of the solution
      </Download>
      <Download formats={["svg", "pdf", "stl"]} save={savePlanIfSound}>
        Cutting plan or model
      </Download>
      {warning.value && <Warning {...warning.value} />}
      <Millimetres
        of="tileSizes"
        fields={[
          { key: "side", label: "Cube’s side", usual: thickness && Number((thickness * size.value).toFixed(2)) },
          { key: "thickness", label: "Thickness", usual: defaults?.tile_thickness },
          { key: "kerf", label: "Kerf", usual: defaults?.tile_kerf },
          { key: "clearance", label: "Clearance", usual: defaults?.tile_clearance },
        ]}
      />
    </Section>
  );
}
