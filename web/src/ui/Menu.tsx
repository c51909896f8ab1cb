// A list of actions. A `select` would not do, since an arrow key on a closed one chooses at once.
import { ChevronDown, type LucideIcon } from "lucide-preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { attempt } from "../core/notices";

export interface MenuItem {
  text: string;
  run: () => unknown;
}

interface Props {
  children: string;
  items: MenuItem[];
  icon?: LucideIcon;
  /** For a menu at the right of its row. */
  opensLeft?: boolean;
}

const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

export function Menu({ children, items, icon: Icon, opensLeft }: Props) {
  const [isOpen, setOpen] = useState(false);
  const opener = useRef<HTMLButtonElement>(null);
  const list = useRef<HTMLDivElement>(null);
  const choices = () => [...(list.current?.querySelectorAll("button") ?? [])];

  useLayoutEffect(() => {
    if (!isOpen) return;
    choices()[0]?.focus({ preventScroll: true });
    list.current?.scrollIntoView({ block: "nearest" });
  }, [isOpen]);

  const close = () => {
    opener.current?.focus();
    setOpen(false);
  };

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === "Escape") close();
    const step = STEPS[event.key];
    if (step === undefined) return;
    event.preventDefault();
    setOpen(true);
    const all = choices();
    const focused = all.findIndex((choice) => choice === document.activeElement);
    all.at((focused + step) % all.length)?.focus();
  };

  const choose = async ({ run }: MenuItem) => {
    close();
    await run();
  };

  return (
    <div
      class="menu"
      onKeyDown={onKeyDown}
      onFocusOut={({ currentTarget, relatedTarget }) => {
        if (!(relatedTarget instanceof Node && currentTarget.contains(relatedTarget))) setOpen(false);
      }}
      // Safari gives a clicked button no focus, and the menu would close before the click.
      onMouseDown={(event) => isOpen && event.preventDefault()}
    >
      <button
        ref={opener}
        type="button"
        class="button"
        aria-haspopup="menu"
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
      >
        {Icon && <Icon aria-hidden />}
        <span>{children}</span>
        <ChevronDown aria-hidden />
      </button>
      {isOpen && (
        <div ref={list} role="menu" aria-label={children} class={opensLeft ? "leftward" : ""}>
          {items.map((item) => (
            <button key={item.text} type="button" role="menuitem" tabIndex={-1} onClick={() => attempt(choose(item))}>
              {item.text}
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
