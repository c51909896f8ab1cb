// JSON in which every integer is exact: one beyond 2^53 is a bigint.
import { isInteger, parse, stringify } from "lossless-json";

function exactNumber(text: string): number | bigint {
  const rounded = Number(text);
  return isInteger(text) && !Number.isSafeInteger(rounded) ? BigInt(text) : rounded;
}

export function parseJson(text: string): unknown {
  // The browser's own parser is far quicker, which matters for a checkpoint of many megabytes.
  let isRounded = false;
  const parsed: unknown = JSON.parse(text, (_, value: unknown) => {
    if (typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER) isRounded = true;
    return value;
  });
  return isRounded ? parse(text, null, exactNumber) : parsed;
}

export function stringifyJson(value: unknown): string {
  return stringify(value) ?? "null";
}

/** Reads what the jobs wrote. Its shape is not checked, since the page's types are generated from theirs. */
// oxlint-disable-next-line typescript/no-unnecessary-type-parameters
export function parseAnswer<T>(text: string): T {
  // oxlint-disable-next-line typescript/no-unsafe-type-assertion
  return parseJson(text) as T;
}
