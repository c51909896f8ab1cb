// The model of documents, against random use of three tabs.
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { toLink } from "../../src/documents/link";
import { MemoryStorage, NOTES, notes, Tab } from "./browser";

const TABS = 3;

const ACTIONS = {
  write: (tab: Tab, word: string) => tab.write(word),
  look: (tab: Tab, word: string) => tab.documents.store.adjust({ scroll: word.length }),
  save: (tab: Tab) => tab.documents.save(),
  refreshAddress: (tab: Tab) => tab.address.refresh(),
  hearOfOtherTabs: (tab: Tab) => tab.documents.storageChanged(null),
  reload: (tab: Tab) => tab.reload(),
  create: (tab: Tab) => tab.documents.create(notes("New")),
  followLink: (tab: Tab) => tab.visit(`#notes/${toLink(NOTES, notes("Gift", "hello"))}`),
  back: (tab: Tab) => tab.travel(-1),
  forward: (tab: Tab) => tab.travel(1),
  openOldest: (tab: Tab) => tab.documents.open(tab.documents.list().at(-1)?.id ?? ""),
  rename: (tab: Tab, word: string) => tab.documents.rename(tab.id, word),
  remove: (tab: Tab) => tab.documents.remove(tab.id),
};
type Action = (typeof ACTIONS)[keyof typeof ACTIONS];

/** These leave the tab showing the same words. */
const QUIET: Action[] = [ACTIONS.look, ACTIONS.save, ACTIONS.refreshAddress, ACTIONS.hearOfOtherTabs, ACTIONS.rename];

const steps = fc.array(
  fc.record({
    tab: fc.nat(TABS - 1),
    action: fc.constantFrom<Action>(ACTIONS.write, ACTIONS.write, ACTIONS.save, ...Object.values(ACTIONS)),
  }),
  { maxLength: 40, size: "max" },
);

test.each([Infinity, 1500])("no word that any tab wrote is lost, with room for %d characters", (room) => {
  const property = fc.property(steps, (script) => {
    const local = new MemoryStorage();
    local.room = room;
    new Tab(local).documents.create(notes("First"));
    const tabs = Array.from({ length: TABS }, () => new Tab(local));
    const written: string[] = [];
    const hasJustWritten = new Set<Tab>();

    for (const [time, { tab: index, action }] of script.entries()) {
      const tab = tabs[index] ?? new Tab(local);
      const before = tab.words;
      const word = `word${time}`;
      action(tab, word);
      const keepsWords = QUIET.includes(action) || (action === ACTIONS.reload && hasJustWritten.has(tab));
      if (keepsWords) expect(tab.words).toEqual(before);
      else hasJustWritten.delete(tab);
      if (action === ACTIONS.write) {
        written.push(word);
        hasJustWritten.add(tab);
      }
    }

    for (const tab of tabs) tab.reload();
    // A tab that says nothing may be closed, so only the library counts for it.
    const stillOpen = tabs.filter((tab) => tab.documents.hasUnsavedWork.value);
    if (room === Infinity) expect(stillOpen).toEqual([]);
    const entries = [new Tab(local), ...stillOpen].flatMap((tab) => tab.documents.list());
    expect(entries.flatMap((entry) => entry.summary.split(" "))).toEqual(expect.arrayContaining(written));
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
});
