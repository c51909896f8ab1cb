// What the page of release 07f0f53 stored comes through the migration whole, field for field.
import { readdirSync, readFileSync } from "node:fs";
import { inflateSync, strFromU8 } from "fflate";
import { describe, expect, test } from "vitest";
import { notices } from "../../src/core/notices";
import { Documents } from "../../src/documents/documents";
import type { Kind, Named } from "../../src/documents/format";
import { fromLink, toLink } from "../../src/documents/link";
import { PACK } from "../../src/pack/saved";
import { RUBIK } from "../../src/rubik/saved";
import { TILES } from "../../src/tiles/saved";
import { MemoryStorage } from "./browser";

const FOLDER = "tests/fixtures/07f0f53";

const fixtures: { file: string; link: string; storage: Record<string, string> }[] = readdirSync(FOLDER).map((file) => ({
  file,
  ...JSON.parse(readFileSync(`${FOLDER}/${file}`, "utf8")),
}));

/** Leaves out what is meant to change: a built-in set's name is its title now, and the job gives the tiles' order. */
function readOld(text: string) {
  return JSON.parse(text, (key, value) => {
    if (key === "order") return undefined;
    return value === "funny-cube" ? "Funny cube" : value;
  });
}

function describeKind<T extends Named>(kind: Kind<T>): void {
  const key = `cubewright.${kind.family}`;
  const open = (local: MemoryStorage, session = new MemoryStorage()) => new Documents(kind, { local, session });

  describe(kind.family, () => {
    test.each(fixtures.filter(({ storage }) => key in storage))("the storage of $file", ({ storage }) => {
      const { past, state, future } = readOld(storage[key] ?? "");
      const local = new MemoryStorage(storage);
      open(local, new MemoryStorage(storage));
      const nextVisit = open(local);
      expect(nextVisit.store.history.value).toMatchObject({ past, present: state, future });
      expect(nextVisit.list()).toHaveLength(1);
      expect(local.get(key)).toBeNull();
    });

    test.each(fixtures.filter(({ link }) => link.startsWith(`#${kind.family}/`)))("the link of $file", (fixture) => {
      const link = fixture.link.split("/")[1] ?? "";
      const { state } = readOld(strFromU8(inflateSync(Buffer.from(link, "base64url"))));
      const opened = fromLink(kind, link);
      expect(opened).toMatchObject(state);
      expect(fromLink(kind, toLink(kind, opened))).toEqual(opened);
    });

    test("old work stays under its key while there is no room to move it", () => {
      const local = new MemoryStorage(fixtures.find(({ storage }) => key in storage)?.storage);
      const text = local.get(key) ?? "";
      local.room = 0;
      expect(open(local).store.now).toMatchObject(readOld(text).state);
      expect(local.get(key)).toBe(text);
    });

    test("old work that is damaged can still be downloaded", () => {
      const documents = open(new MemoryStorage({ [key]: '{"format":1,"sta' }));
      expect(documents.list().map(({ id }) => documents.text(id))).toEqual(['{"format":1,"sta']);
      expect(notices.value[0]?.text).toContain("is damaged");
    });
  });
}

describeKind(RUBIK);
describeKind(PACK);
describeKind(TILES);
