import { Download as Icon } from "lucide-preact";
import { useState } from "preact/hooks";
import { changePreferences, preferences } from "../core/preferences";
import { Button, Select } from "./controls";
import { OptionalNumberField } from "./fields";

interface Props<F> {
  /** What is saved, as in "Download the …". */
  children: string;
  formats: readonly [F, ...F[]];
  save: (format: F) => Promise<void>;
  disabled?: boolean;
}

/** A row of the Save section: a button, and the kind of file that it makes. */
export function Download<const F extends string>({ children, formats, save, disabled }: Props<F>) {
  const [format, setFormat] = useState(formats[0]);
  const options = formats.map((name) => [name, `.${name}`] as const);
  return (
    <div class="download">
      <Button icon={Icon} disabled={disabled} onClick={() => save(format)}>
        {children}
      </Button>
      {formats.length > 1 ? (
        <Select label={`${children}: kind of file`} value={format} options={options} onChange={setFormat} />
      ) : (
        <span class="hint">.{format}</span>
      )}
    </div>
  );
}

interface Size {
  key: string;
  label: string;
  /** What the job takes if the field is left empty. */
  usual?: number;
}

/** Fields for the sizes that a model is made in. The job says which sizes cannot be made. */
export function Millimetres({ of, fields }: { of: "pieceSizes" | "tileSizes"; fields: Size[] }) {
  const sizes = preferences.value[of];
  return (
    <div class={`sizes ${fields.length % 2 ? "" : "pairs"}`}>
      {fields.map(({ key, label, usual }) => (
        <OptionalNumberField
          key={key}
          label={`${label}, mm`}
          value={sizes[key]}
          placeholder={usual?.toString()}
          step="any"
          onChange={(to) => changePreferences({ [of]: { ...sizes, [key]: to } })}
        />
      ))}
    </div>
  );
}
