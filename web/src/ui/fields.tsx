// Fields for names and numbers. Each reports its value when the user leaves it or presses Enter.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { clamp } from "../core/motion";
import { messageOf } from "../core/notices";

const MAX_NAME_LENGTH = 200;

/** What is being typed, which a redraw of the panel must not replace by the saved value. */
function useTyping(saved: string) {
  const [typed, setTyped] = useState<string>();
  return {
    value: typed ?? saved,
    onInput: ({ currentTarget }: { currentTarget: HTMLInputElement }) => setTyped(currentTarget.value),
    done: () => setTyped(undefined),
  };
}

interface TextProps {
  label: string;
  value: string;
  /** What it throws is shown under the field. */
  onChange: (text: string) => void;
  onLeave?: () => void;
  takesFocus?: boolean;
}

export function TextField({ label, value, onChange, onLeave, takesFocus }: TextProps) {
  const input = useRef<HTMLInputElement>(null);
  const { done, ...typing } = useTyping(value);
  const [refusal, setRefusal] = useState("");
  useLayoutEffect(() => {
    if (!takesFocus) return;
    input.current?.focus();
    input.current?.select();
  }, [takesFocus]);

  const submit = () => {
    const text = input.current?.value.trim();
    done();
    try {
      if (text && text !== value) onChange(text);
    } catch (error) {
      setRefusal(messageOf(error));
    }
    onLeave?.();
  };
  return (
    <label class="field">
      <span>{label}</span>
      <input
        ref={input}
        type="text"
        aria-label={label}
        maxLength={MAX_NAME_LENGTH}
        {...typing}
        onBlur={submit}
        onKeyDown={({ key }) => (key === "Enter" ? submit() : setRefusal(""))}
      />
      {refusal && <small role="alert">{refusal}</small>}
    </label>
  );
}

interface OptionalProps {
  label: string;
  /** Nothing while the field is empty. */
  value: number | undefined;
  onChange: (value: number | undefined) => void;
  placeholder?: string;
  min?: number;
  max?: number;
  step?: 1 | "any";
}

export function OptionalNumberField(props: OptionalProps) {
  const { label, value, onChange, placeholder, min = 0, max = Number.MAX_SAFE_INTEGER, step = 1 } = props;
  const { done, ...typing } = useTyping(`${value ?? ""}`);
  const submit = (typed: number) => {
    const next = Number.isNaN(typed) ? undefined : clamp(step === 1 ? Math.round(typed) : typed, min, max);
    done();
    if (next !== value) onChange(next);
  };
  return (
    <label class="field">
      <span>{label}</span>
      <input
        type="number"
        min={min}
        max={max}
        step={step}
        placeholder={placeholder}
        {...typing}
        onChange={({ currentTarget }) => submit(currentTarget.valueAsNumber)}
      />
    </label>
  );
}

export interface NumberProps {
  label: string;
  value: number;
  min: number;
  max: number;
  onChange: (value: number) => void;
}

/** A whole number. A field that is left empty keeps its value. */
export function NumberField({ onChange, ...props }: NumberProps) {
  return <OptionalNumberField {...props} onChange={(value) => value !== undefined && onChange(value)} />;
}
