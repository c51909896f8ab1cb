// The page's small controls.
import { CircleAlert, CircleCheck, Info, type LucideIcon, Minus, Plus } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import { chooseFile } from "../core/files";
import { attempt, dismissErrors } from "../core/notices";
import type { NumberProps } from "./fields";

interface ButtonProps {
  children: string;
  /** A button whose action returns a promise is busy until that settles, and shows its failure. */
  onClick?: () => unknown;
  icon?: LucideIcon;
  /** With "icon" the text is only the button's name and tooltip. */
  look?: "primary" | "plain" | "icon" | "primary icon";
  disabled?: boolean;
  pressed?: boolean;
  submit?: boolean;
  /** A double click counts as one, since the second would hit what has taken this button's place. */
  once?: boolean;
}

export function Button({ children, onClick, icon: Icon, look, disabled, pressed, submit, once }: ButtonProps) {
  const [busy, setBusy] = useState(false);
  const name = look?.endsWith("icon") ? children : undefined;
  const click = ({ detail: clicks }: MouseEvent) => {
    if (disabled || busy || (once && clicks > 1)) return;
    dismissErrors();
    const result = onClick?.();
    if (!(result instanceof Promise)) return;
    setBusy(true);
    attempt(result.finally(() => setBusy(false)));
  };
  // A truly disabled button would drop the keyboard's focus, as at the end of a list of steps.
  return (
    <button
      type={submit ? "submit" : "button"}
      class={`button ${look ?? ""}`}
      onClick={click}
      aria-disabled={disabled}
      aria-busy={busy}
      aria-pressed={pressed}
      aria-label={name}
      title={name}
    >
      {Icon && <Icon aria-hidden />}
      {!name && <span>{children}</span>}
    </button>
  );
}

export function FileButton(props: {
  children: string;
  icon: LucideIcon;
  accept?: string;
  onFile: (file: File) => Promise<void>;
}) {
  return (
    <Button icon={props.icon} onClick={() => chooseFile(props.accept ?? "", props.onFile)}>
      {props.children}
    </Button>
  );
}

interface ChoiceProps<T> {
  label: string;
  value: T;
  options: readonly (readonly [value: T, text: string])[];
  onChange: (value: T) => void;
}

export function Segmented<T>({ label, value, options, onChange }: ChoiceProps<T>) {
  const name = useId();
  return (
    <div class="segmented" role="radiogroup" aria-label={label}>
      {options.map(([option, text]) => (
        <label key={text}>
          <input type="radio" name={name} checked={option === value} onChange={() => onChange(option)} />
          <span>{text}</span>
        </label>
      ))}
    </div>
  );
}

/** For a setting. A choice that replaces work goes in a `Menu`. */
export function Select<T>({ label, value, options, onChange }: ChoiceProps<T>) {
  const chosen = options.findIndex(([option]) => option === value);
  return (
    <select
      aria-label={label}
      value={chosen}
      onChange={({ currentTarget }) => {
        const option = options[Number(currentTarget.value)];
        if (option) onChange(option[0]);
      }}
    >
      {options.map(([, text], index) => (
        <option key={index} value={index}>
          {text}
        </option>
      ))}
    </select>
  );
}

/** Steps through a numbered list: layers, solutions. */
export function Stepper({
  label,
  value,
  min,
  max,
  onChange,
  icons: [Less, More] = [Minus, Plus],
}: NumberProps & { icons?: [LucideIcon, LucideIcon] }) {
  return (
    <div class="stepper" role="group" aria-label={label}>
      <Button
        look="icon"
        icon={Less}
        disabled={value <= min}
        onClick={() => onChange(value - 1)}
      >{`Previous ${label.toLowerCase()}`}</Button>
      <output>
        {label} <b>{value}</b> of {max}
      </output>
      <Button
        look="icon"
        icon={More}
        disabled={value >= max}
        onClick={() => onChange(value + 1)}
      >{`Next ${label.toLowerCase()}`}</Button>
    </div>
  );
}

export function Slider({
  label,
  value,
  min,
  max,
  onChange,
  step = 1,
  text,
  bare,
}: NumberProps & { step?: number; text: string; bare?: boolean }) {
  return (
    <label class="slider">
      {!bare && <span>{label}</span>}
      <input
        type="range"
        aria-label={label}
        aria-valuetext={text}
        min={min}
        max={max}
        step={step}
        value={value}
        style={{ "--filled": `${(100 * (value - min)) / (max - min || 1)}%` }}
        onInput={({ currentTarget }) => onChange(currentTarget.valueAsNumber)}
      />
      <span class="reading">{text}</span>
    </label>
  );
}

export function Switch(props: { children: string; checked: boolean; onChange: (checked: boolean) => void }) {
  return (
    <label class="switch">
      <input
        type="checkbox"
        role="switch"
        checked={props.checked}
        onChange={({ currentTarget }) => props.onChange(currentTarget.checked)}
      />
      {props.children}
    </label>
  );
}

interface SectionProps {
  title: string;
  aside?: ComponentChildren;
  /** On a phone an answer comes first, right under the player. */
  isAnswer?: boolean;
  children: ComponentChildren;
}

export function Section(props: SectionProps) {
  return (
    <section aria-label={props.title} class={props.isAnswer ? "answer" : undefined}>
      <header>
        <h2>{props.title}</h2>
        {props.aside}
      </header>
      {props.children}
    </section>
  );
}

const TONES = { good: CircleCheck, bad: CircleAlert, note: Info };

export function Message({ tone, children }: { tone: keyof typeof TONES; children: ComponentChildren }) {
  const Icon = TONES[tone];
  return (
    <div class={`message ${tone}`} role={tone === "bad" ? "alert" : "status"}>
      <Icon aria-hidden />
      <div>{children}</div>
    </div>
  );
}
