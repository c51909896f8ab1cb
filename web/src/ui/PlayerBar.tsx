import { Pause, Play, Rewind, StepBack, StepForward } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { Player } from "../core/motion";
import { changePreferences, preferences } from "../core/preferences";
import { Button, Slider } from "./controls";

/** The step in words. A screen reader says it at each single step, and is quiet during playback. */
export function Caption({ player, children }: { player: Player; children: ComponentChildren }) {
  return (
    <div class="caption" aria-live={player.direction.value ? "off" : "polite"}>
      {children}
    </div>
  );
}

export function PlayerBar({ player }: { player: Player }) {
  const { length } = player;
  const step = player.step.value;
  const direction = player.direction.value;
  const { speed } = preferences.value;
  const toggle = (way: 1 | -1) => (direction === way ? player.pause() : player.play(way));
  return (
    <div class="player" role="group" aria-label="Player">
      <div class="transport">
        <Button look="icon" icon={direction < 0 ? Pause : Rewind} onClick={() => toggle(-1)}>
          {direction < 0 ? "Pause playback" : "Play backward"}
        </Button>
        <Button look="icon" icon={StepBack} disabled={step === 0} onClick={() => player.stepBy(-1)}>
          Step back
        </Button>
        <Button look="primary icon" icon={direction > 0 ? Pause : Play} onClick={() => toggle(1)}>
          {direction > 0 ? "Pause playback" : "Play"}
        </Button>
        <Button look="icon" icon={StepForward} disabled={step === length} onClick={() => player.stepBy(1)}>
          Step forward
        </Button>
      </div>
      <Slider
        bare
        label="Step"
        min={0}
        max={length}
        value={step}
        text={`${step} of ${length}`}
        onChange={(to) => player.seek(to)}
      />
      <Slider
        label="Speed"
        min={-3}
        max={4}
        step={0.25}
        value={speed}
        text={`${Number((2 ** speed).toPrecision(2))}×`}
        onChange={(to) => changePreferences({ speed: to })}
      />
    </div>
  );
}
