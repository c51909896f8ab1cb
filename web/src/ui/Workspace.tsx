// The layout that the three puzzles share: a 3D view with its player, and a panel of controls.
import { effect, type ReadonlySignal } from "@preact/signals";
import { Focus, Tags } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { changePreferences, labelsShown } from "../core/preferences";
import { onChange } from "../core/timing";
import { type Stage, theStage } from "../three/stage";
import { Button } from "./controls";

const NUDGE = Math.PI / 12;
const VIEW_KEYS: Record<string, (stage: Stage) => void> = {
  ArrowLeft: (stage) => stage.orbit(NUDGE, 0),
  ArrowRight: (stage) => stage.orbit(-NUDGE, 0),
  ArrowUp: (stage) => stage.orbit(0, -NUDGE),
  ArrowDown: (stage) => stage.orbit(0, NUDGE),
  "+": (stage) => stage.orbit(0, 0, 0.9),
  "-": (stage) => stage.orbit(0, 0, 1.1),
  Home: (stage) => stage.home(),
};

/** On a phone Solve may be far down the page. This brings the 3D view, the player and the answer back. */
export function revealAnswer(): void {
  // The answer is put on the page first, or the browser would scroll on to keep Solve where it was.
  requestAnimationFrame(() => document.querySelector("main")?.scrollIntoView({ block: "start" }));
}

/** The same for a search that goes on after its first answer. */
export async function revealAnswerWhen(answer: ReadonlySignal<unknown>, search: Promise<void>): Promise<void> {
  const stopWatching = onChange(answer, () => {
    stopWatching();
    revealAnswer();
  });
  await search.finally(stopWatching);
}

interface Props {
  /** Fills the stage, and runs again when a signal that it read changes. It may return its own clean-up. */
  scene: (stage: Stage) => (() => void) | undefined;
  title: string;
  status: string;
  /** Shown beside the 3D view. */
  beside?: ComponentChildren;
  /** Shown under it. */
  below?: ComponentChildren;
  children: ComponentChildren;
}

export function Workspace({ scene, title, status, beside, below, children }: Props) {
  const holder = useRef<HTMLDivElement>(null);
  const stage = theStage();
  useEffect(() => {
    if (!stage) return undefined;
    holder.current?.append(stage.canvas);
    stage.home();
    return effect(() => scene(stage));
  }, [stage, scene]);

  const onKeyDown = (event: KeyboardEvent) => {
    const action = VIEW_KEYS[event.key];
    if (!stage || !action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action(stage);
  };

  return (
    <main>
      <div class="theatre">
        <div class="stage">
          <div class="heading">
            <h1>{title || "Untitled puzzle"}</h1>
            <p role="status" aria-label="State of the puzzle">
              {status}
            </p>
          </div>
          <div class="view-tools">
            <Button
              look="icon"
              icon={Tags}
              pressed={labelsShown.value}
              onClick={() => changePreferences({ labels: !labelsShown.value })}
            >
              Labels on the pieces
            </Button>
            <Button look="icon" icon={Focus} onClick={() => stage?.home()}>
              Reset the view
            </Button>
          </div>
          <div
            class="viewport"
            ref={holder}
            tabIndex={0}
            role="application"
            aria-label="3D view. Arrow keys look around; plus and minus zoom."
            onKeyDown={onKeyDown}
          >
            {!stage && (
              <p class="hint">The 3D view needs WebGL, which this browser has turned off. Everything else works.</p>
            )}
          </div>
          {beside && <div class="beside">{beside}</div>}
        </div>
        {below && <div class="dock">{below}</div>}
      </div>
      <div class="panel">{children}</div>
    </main>
  );
}
