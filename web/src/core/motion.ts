// Animation. A scene is a function of one number, the place in a list of steps; this file moves that number.
import { batch, computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import { preferences } from "./preferences";

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export const clamp = (value: number, low: number, high: number) => Math.min(high, Math.max(low, value));

/** Starts and ends gently; 0 before a step and 1 after it. */
export function ease(progress: number): number {
  const t = clamp(progress, 0, 1);
  return t * t * (3 - 2 * t);
}

/** A number that travels to its goal, asking for frames only on the way. */
export class Glide {
  readonly value = signal(0);
  readonly goal = signal(0);
  readonly moving = computed(() => this.value.value !== this.goal.value);
  #frame = 0;

  jump(value: number): void {
    cancelAnimationFrame(this.#frame);
    batch(() => (this.value.value = this.goal.value = value));
  }

  /** `rate` is in steps a second, and is asked again for each frame. */
  to(goal: number, rate: () => number, arrived?: () => void): void {
    cancelAnimationFrame(this.#frame);
    this.goal.value = goal;
    let before = performance.now();
    const advance = () => {
      const now = performance.now();
      const stride = (rate() * (now - before)) / 1000;
      const left = goal - this.value.peek();
      before = now;
      if (Math.abs(left) > stride) {
        this.#frame = requestAnimationFrame(advance);
        this.value.value += Math.sign(left) * stride;
      } else {
        batch(() => {
          this.value.value = goal;
          arrived?.();
        });
      }
    };
    this.#frame = requestAnimationFrame(advance);
  }

  /** Goes at `rate` or faster, to arrive within `seconds`; at once if the user has asked for less motion. */
  hurry(goal: number, rate: number, seconds: number, arrived?: () => void): void {
    const needed = Math.max(rate, Math.abs(goal - this.value.peek()) / seconds);
    this.to(goal, () => (reducedMotion.matches ? Infinity : needed), arrived);
  }
}

interface Track {
  length: ReadonlySignal<number>;
  /** The step that the store has; the player follows it and reports each step that it passes. */
  position: ReadonlySignal<number>;
  moved: (position: number) => void;
  /** Steps a second at normal speed. */
  rate: () => number;
}

/** Plays a list of steps forward and back. */
export class Player {
  readonly #glide = new Glide();
  readonly #track: Track;
  /** 1 or -1 while playing, else 0. */
  readonly direction = signal(0);
  /** The place shown, which lies between two steps while one is under way. */
  readonly place = computed(() => {
    const place = Math.min(this.#glide.value.value, this.#track.length.value);
    return reducedMotion.matches ? Math.round(place) : place;
  });
  /** The step last made or now being made, from 1. */
  readonly step = computed(() => Math.ceil(this.place.value));

  constructor(track: Track) {
    this.#track = track;
    const passed = computed(() => Math.round(this.#glide.value.value));
    effect(() => {
      const position = track.position.value;
      if (position !== passed.peek()) this.#rest(position);
    });
    passed.subscribe((position) => {
      if (position !== track.position.peek()) track.moved(position);
    });
  }

  get length(): number {
    return this.#track.length.value;
  }

  /** Stops where the store says, as is needed when the steps have been replaced. */
  reset(): void {
    this.#rest(this.#track.position.peek());
  }

  seek(position: number): void {
    this.#rest(clamp(position, 0, this.length));
  }

  /** Plays to one end, starting again from the other if it is there already. */
  play(direction: 1 | -1): void {
    const end = direction > 0 ? this.length : 0;
    if (this.#glide.value.peek() === end) this.#glide.jump(this.length - end);
    this.direction.value = direction;
    this.#go(end);
  }

  pause(): void {
    this.stepBy(0);
  }

  /** Finishes the step that is under way, then makes `steps` more. */
  stepBy(steps: number): void {
    const direction = this.direction.peek();
    const finish = direction > 0 ? Math.ceil : Math.floor;
    const from = direction === 0 ? this.#glide.goal.peek() : finish(this.#glide.value.peek());
    this.direction.value = 0;
    this.#go(clamp(from + steps, 0, this.length));
  }

  #go(goal: number): void {
    const backlog = () => (this.direction.peek() ? 1 : Math.max(1, Math.abs(goal - this.#glide.value.peek())));
    const rate = () => this.#track.rate() * 2 ** preferences.peek().speed * backlog();
    this.#glide.to(goal, rate, () => (this.direction.value = 0));
  }

  #rest(position: number): void {
    batch(() => {
      this.direction.value = 0;
      this.#glide.jump(position);
    });
  }
}
