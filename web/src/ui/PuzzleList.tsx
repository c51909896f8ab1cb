// The user's puzzles, to open, rename, remove and bring back.
import { ArchiveRestore, Download, Pencil, Trash2, X } from "lucide-preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { saveFile } from "../core/files";
import type { Entry } from "../documents/library";
import { Button } from "./controls";
import type { Family } from "./family";
import { TextField } from "./fields";

interface Listed {
  family: Family;
  entry: Entry;
}

interface RowProps extends Listed {
  /** Runs a change to the documents, and reads the list again. */
  change: (action: () => void) => void;
}

const WHEN = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

function Description({ family, entry }: Listed) {
  return (
    <>
      <family.Icon />
      <span>
        <b>{entry.fault ? `A puzzle that ${entry.fault}` : entry.name || "Untitled puzzle"}</b>
        <small>{entry.fault ? "It cannot be opened here." : entry.summary}</small>
        {!entry.fault && <small>{WHEN.format(entry.changed)}</small>}
      </span>
    </>
  );
}

function Row({ family, entry, change, isShown, onOpen }: RowProps & { isShown: boolean; onOpen: () => void }) {
  const [isRenaming, setRenaming] = useState(false);
  const { documents } = family;
  if (isRenaming) {
    return (
      <li>
        <TextField
          takesFocus
          label="New name"
          value={entry.name}
          onChange={(name) => change(() => documents.rename(entry.id, name))}
          onLeave={() => setRenaming(false)}
        />
      </li>
    );
  }
  return (
    <li>
      <button type="button" class="entry" aria-current={isShown || undefined} onClick={onOpen}>
        <Description family={family} entry={entry} />
      </button>
      <Button look="icon" icon={Pencil} onClick={() => setRenaming(true)}>{`Rename ${entry.name}`}</Button>
      <Button
        once
        look="icon"
        icon={Trash2}
        onClick={() => change(() => documents.remove(entry.id))}
      >{`Remove ${entry.name}`}</Button>
    </li>
  );
}

function RemovedRow({ family, entry, change }: RowProps) {
  const [isAsking, setAsking] = useState(false);
  const { documents } = family;
  const save = () => saveFile(`${documents.family}-${entry.id}.json`, new Blob([documents.text(entry.id)]));
  return (
    <li>
      <div class="entry">
        <Description family={family} entry={entry} />
      </div>
      {entry.fault ? (
        <Button look="icon" icon={Download} onClick={save}>
          Download it
        </Button>
      ) : (
        <Button
          once
          look="icon"
          icon={ArchiveRestore}
          onClick={() => change(() => documents.restore(entry.id))}
        >{`Bring back ${entry.name}`}</Button>
      )}
      {isAsking ? (
        <Button once onClick={() => change(() => documents.delete(entry.id))}>
          Delete for good
        </Button>
      ) : (
        <Button once look="icon" icon={X} onClick={() => setAsking(true)}>{`Delete ${entry.name || "it"}`}</Button>
      )}
    </li>
  );
}

function listOf(families: Family[]): Listed[] {
  for (const { documents } of families) documents.save();
  const all = families.flatMap((family) => family.documents.list().map((entry) => ({ family, entry })));
  return all.toSorted((a, b) => b.entry.changed - a.entry.changed);
}

interface Props {
  families: Family[];
  shown: Family;
  onOpen: (family: Family, id: string) => void;
  onClose: () => void;
}

export function PuzzleList({ families, shown, onOpen, onClose }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const [listed, setListed] = useState<Listed[]>([]);
  const shownId = shown.documents.id.value;
  useLayoutEffect(() => dialog.current?.showModal(), []);
  useEffect(() => {
    const refresh = () => setListed(listOf(families));
    refresh();
    addEventListener("storage", refresh);
    return () => removeEventListener("storage", refresh);
  }, [families, shownId]);

  const change = (action: () => void) => {
    action();
    for (const { documents } of families) documents.saveWhatHadNoRoom();
    setListed(listOf(families));
  };
  const open = ({ family, entry }: Listed) => {
    dialog.current?.close();
    onOpen(family, entry.id);
  };
  const kept = listed.filter(({ entry }) => !entry.removed && !entry.fault);
  const removed = listed.filter(({ entry }) => entry.removed || entry.fault);
  return (
    <dialog ref={dialog} class="puzzles" aria-label="My puzzles" onClose={onClose}>
      <header class="row spread">
        <h2>My puzzles</h2>
        <Button look="icon" icon={X} onClick={() => dialog.current?.close()}>
          Close
        </Button>
      </header>
      <p class="hint">This browser keeps them as you work, with their solutions and counts.</p>
      <ul aria-label="Kept">
        {kept.map((item) => (
          <Row
            key={item.entry.id}
            {...item}
            change={change}
            isShown={item.entry.id === shownId}
            onOpen={() => open(item)}
          />
        ))}
      </ul>
      {removed.length > 0 && <h3>Removed</h3>}
      <ul aria-label="Removed">
        {removed.map((item) => (
          <RemovedRow key={item.entry.id} {...item} change={change} />
        ))}
      </ul>
    </dialog>
  );
}
