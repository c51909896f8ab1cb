// Choices about the page itself. They are saved, but belong to no puzzle and to no link.
import { computed, signal } from "@preact/signals";
import * as v from "valibot";
import { readVersioned } from "../documents/format";
import { storages } from "../documents/storage";

const KEY = "cubewright.preferences";

/** Millimetres. A size that the user has not set is the job's default. */
const Sizes = v.optional(v.record(v.string(), v.optional(v.number())), {});

const Preferences = v.object({
  family: v.optional(v.string(), "rubik"),
  theme: v.optional(v.picklist(["system", "light", "dark"]), "system"),
  /** Letters and numbers on the 3D pieces, so that colour is never the only cue. */
  labels: v.optional(v.boolean(), true),
  /** Playback speed as a power of two. */
  speed: v.optional(v.pipe(v.number(), v.minValue(-3), v.maxValue(4)), 0),
  /** For printed packing pieces, and for cut or printed tiles. */
  pieceSizes: Sizes,
  tileSizes: Sizes,
});
type Preferences = v.InferOutput<typeof Preferences>;

function read(text: string | null): Preferences | undefined {
  try {
    return readVersioned(text ?? "", () => v.object({ state: Preferences })).state;
  } catch {
    return undefined;
  }
}

export const preferences = signal(
  read(storages.local.get(KEY)) ?? read(storages.session.get(KEY)) ?? v.parse(Preferences, {}),
);

/** Saves only the change, so that another tab's choices stay. Settings that cannot be read are left alone. */
export function changePreferences(change: Partial<Preferences>): void {
  preferences.value = { ...preferences.peek(), ...change };
  const text = storages.local.get(KEY);
  const saved = text === null ? preferences.peek() : read(text);
  if (saved)
    storages.local.set(KEY, JSON.stringify({ format: 1, state: { ...saved, ...change }, past: [], future: [] }));
}

export const labelsShown = computed(() => preferences.value.labels);
