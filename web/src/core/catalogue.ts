// The built-in puzzles, and the defaults that forms show.
import { ask } from "../engine";
import { Lookup } from "./lookup";

export const catalogue = new Lookup(
  () => ({}),
  (request, signal) => ask("built-ins", request, signal),
);
