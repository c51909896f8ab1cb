// A state as the text of a link.
import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import * as v from "valibot";
import { fromBase64, toBase64 } from "../core/files";
import { FORMAT, type Kind, type Named, readVersioned, Unreadable } from "./format";

const MAX_STATE_BYTES = 8 * 2 ** 20;

export function toLink<T extends Named>(kind: Kind<T>, state: T): string {
  const packed = deflateSync(strToU8(JSON.stringify({ format: FORMAT, state: kind.shared(state) })));
  return toBase64(packed).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export function fromLink<T extends Named>(kind: Kind<T>, link: string): T {
  let text;
  try {
    const packed = fromBase64(link.replaceAll("-", "+").replaceAll("_", "/"));
    // A buffer of fixed size cuts off a link that would unpack to gigabytes.
    text = strFromU8(inflateSync(packed, { out: new Uint8Array(MAX_STATE_BYTES) }));
  } catch (cause) {
    throw new Unreadable("is damaged or cut short", { cause });
  }
  return readVersioned(text, (format) => v.object({ state: format === 1 ? kind.firstSchema : kind.schema })).state;
}
