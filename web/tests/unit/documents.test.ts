// The model of documents, case by case.
import { deflateSync, strToU8 } from "fflate";
import { expect, test } from "vitest";
import { notices } from "../../src/core/notices";
import { toLink } from "../../src/documents/link";
import { MemoryStorage, NOTES, notes, Tab } from "./browser";

const linkTo = (name: string, ...words: string[]) => `#notes/${toLink(NOTES, notes(name, ...words))}`;
const said = () => notices.value.map((notice) => notice.text).join(" ");

function tabWithWork(local = new MemoryStorage()): Tab {
  const tab = new Tab(local);
  tab.documents.create(notes("Mine"));
  tab.write("one");
  tab.documents.save();
  return tab;
}

test("a reload restores the latest state, though the address lags behind it", () => {
  const tab = tabWithWork();
  tab.address.refresh();
  tab.write("two");
  tab.documents.store.adjust({ scroll: 7 });
  tab.reload();
  expect(tab.documents.store.now).toMatchObject({ words: ["one", "two"], scroll: 7 });
  tab.documents.store.undo();
  expect(tab.words).toEqual(["one"]);
  expect(tab.listed).toHaveLength(1);
});

test("the next visit shows the document that was last open", () => {
  const local = new MemoryStorage();
  const tab = tabWithWork(local);
  const first = tab.id;
  tab.documents.create(notes("Other"));
  tab.documents.open(first);
  expect(new Tab(local).words).toEqual(["one"]);
});

test("a link opens beside the work, Back returns to the work, and Forward to the link", () => {
  const tab = tabWithWork();
  tab.write("two");
  tab.visit(linkTo("Gift", "hello"));
  expect(tab.words).toEqual(["hello"]);
  tab.write("there");
  tab.travel(-1);
  expect(tab.words).toEqual(["one", "two"]);
  tab.travel(1);
  expect(tab.words).toEqual(["hello", "there"]);
});

test("Undo after a link has nothing to take back, and typed text outlasts Undo", () => {
  const tab = new Tab(new MemoryStorage(), linkTo("Gift", "hello"));
  const { store } = tab.documents;
  store.undo();
  expect(tab.words).toEqual(["hello"]);
  tab.write("there");
  store.record({ typed: "R U" });
  store.undo();
  expect(store.now).toMatchObject({ words: ["hello"], typed: "R U" });
});

test("a link that is opened again makes another document only once the first has been worked on", () => {
  const tab = new Tab(new MemoryStorage(), linkTo("Gift", "hello"));
  tab.visit(linkTo("Gift", "hello"));
  expect(tab.listed).toEqual(["Gift: hello"]);
  tab.write("there");
  tab.visit(linkTo("Gift", "hello"));
  expect(tab.listed).toEqual(["Gift: hello", "Gift: hello there"]);
});

test("the address opens in a browser that lacks the document", () => {
  const tab = tabWithWork();
  tab.address.refresh();
  expect(new Tab(new MemoryStorage(), tab.history.hash()).words).toEqual(["one"]);
});

test("a link that is cut short or newer is refused, and changes nothing", () => {
  const tab = tabWithWork();
  tab.visit(`#notes/${Buffer.from(deflateSync(strToU8('{"format":99}'))).toString("base64url")}`);
  tab.visit(linkTo("Gift", "hello").slice(0, 30));
  expect(said()).toMatch(/comes from a newer Cubewright.*is damaged/);
  expect(tab.listed).toEqual(["Mine: one"]);
});

test("two tabs that work on one document both keep their work", () => {
  const local = new MemoryStorage();
  const first = tabWithWork(local);
  const second = new Tab(local);
  second.write("second");
  second.documents.save();
  first.write("first");
  first.reload();
  second.reload();
  expect([first.words, second.words]).toEqual([
    ["one", "first"],
    ["one", "second"],
  ]);
  expect(new Tab(local).listed).toEqual(["Mine (copy): one first", "Mine: one second"]);
  expect(said()).toContain("another tab");
});

test("a tab that only looks writes over nothing, and makes no copy", () => {
  const local = new MemoryStorage();
  const worker = tabWithWork(local);
  const looker = new Tab(local);
  for (const word of ["two", "three"]) {
    worker.write(word);
    worker.documents.save();
    looker.documents.store.adjust({ scroll: word.length });
    looker.documents.save();
  }
  expect(new Tab(local).listed).toEqual(["Mine: one two three"]);
});

test("a name given in another tab arrives without a copy, and outlasts Undo", () => {
  const local = new MemoryStorage();
  const tab = tabWithWork(local);
  new Tab(local).documents.rename(tab.id, "Renamed");
  tab.documents.storageChanged(null);
  tab.documents.store.undo();
  tab.documents.save();
  expect(tab.listed).toEqual(["Renamed: "]);
});

test("a removed document can be brought back whole, until it is deleted", () => {
  const tab = tabWithWork();
  const { id } = tab;
  tab.documents.remove(id);
  tab.reload();
  expect(tab.listed).toEqual([]);
  tab.documents.restore(id);
  expect(tab.listed).toEqual(["Mine: one"]);
  tab.documents.remove(id);
  tab.documents.delete(id);
  expect(tab.documents.list()).toEqual([]);
});

test("work that finds no room is flagged, survives a reload, and is saved once there is room", () => {
  const local = new MemoryStorage();
  const tab = tabWithWork(local);
  const mine = tab.id;
  tab.documents.create(notes("Large", "x".repeat(3000)));
  const large = tab.id;
  local.room = local.used;
  tab.documents.open(mine);
  tab.write("y".repeat(1000));
  tab.documents.open(large);
  expect(tab.documents.hasUnsavedWork.value).toBe(true);

  tab.reload();
  tab.documents.open(mine);
  expect(tab.words).toHaveLength(2);
  tab.documents.delete(large);
  expect(tab.documents.hasUnsavedWork.value).toBe(false);
  expect(new Tab(local).words).toHaveLength(2);
});

test("a full session storage does not bring an older state back", () => {
  const tab = tabWithWork();
  tab.session.room = 0;
  tab.write("x".repeat(1000));
  tab.reload();
  expect(tab.words).toHaveLength(2);
  expect(tab.listed).toHaveLength(1);
});

test.each(['{"format":99}', '{"format":2,"rev'])("a document that cannot be read is left as it is: %s", (text) => {
  const local = new MemoryStorage();
  const tab = tabWithWork(local);
  const { id } = tab;
  local.set(`cubewright.puzzle.notes.${id}`, text);
  tab.write("two");
  tab.reload();
  expect(tab.words).toEqual(["one", "two"]);
  expect(tab.documents.text(id)).toBe(text);
  expect(tab.documents.list().filter((entry) => entry.fault)).toHaveLength(1);
});

test("a search's late result goes to the document that it began in", () => {
  const tab = tabWithWork();
  const record = tab.documents.recorder();
  tab.documents.create(notes("Other"));
  record((state) => ({ ...state, words: [...state.words, "late"] }));
  expect(tab.listed).toEqual(["Mine: one late", "Other: "]);
});
