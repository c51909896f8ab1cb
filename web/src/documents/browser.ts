// Ties the documents and the address to the browser's events.
import { computed } from "@preact/signals";
import { dismissErrors } from "../core/notices";
import { changePreferences, preferences } from "../core/preferences";
import { onChange, whenSettled } from "../core/timing";
import { Address, type TabHistory } from "./address";
import type { AnyDocuments } from "./documents";

/** How format 1 marked an address that the page wrote itself. Its link may lag behind the saved state. */
const WRITTEN_IN_FORMAT_1 = "cubewright";

const tabHistory: TabHistory = {
  hash: () => location.hash,
  push: (hash) => history.pushState(null, "", hash),
  replace: (hash) => history.replaceState(null, "", hash),
};

function keepSaved(documents: AnyDocuments): void {
  const { store } = documents;
  whenSettled(
    computed(() => store.history.value),
    () => documents.save(),
  );
  addEventListener("storage", (event) => documents.storageChanged(event.key));
  addEventListener("beforeunload", (event) => {
    documents.save();
    if (documents.hasUnsavedWork.peek()) event.preventDefault();
  });
}

/** A failure is about the puzzle as it was, so its notice goes when the user moves on. */
function dismissErrorsOnChange(address: Address): void {
  const undoSteps = computed(() => address.shown.value.store.history.value.past);
  const switches = computed(() => address.shown.value.switches.value);
  for (const source of [address.shown, undoSteps, switches]) onChange(source, dismissErrors);
}

export function connectToBrowser(families: [AnyDocuments, ...AnyDocuments[]]): Address {
  if (history.state === WRITTEN_IN_FORMAT_1) tabHistory.replace(location.hash.split("/")[0] ?? "");
  const last = families.find(({ family }) => family === preferences.peek().family);
  const address = new Address(families, last ?? families[0], tabHistory);
  for (const documents of families) keepSaved(documents);
  addEventListener("hashchange", () => address.follow());
  whenSettled(
    computed(() => address.shown.value.store.state.value),
    () => address.refresh(),
  );
  address.shown.subscribe(({ family }) => changePreferences({ family }));
  dismissErrorsOnChange(address);
  return address;
}

/** A link for other people, and for the puzzle as it is now. */
export function linkTo(documents: AnyDocuments): string {
  return new URL(`#${documents.family}/${documents.link()}`, location.href).href;
}
