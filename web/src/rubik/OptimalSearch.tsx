// The search for a shortest solution: how far it has come, and the tables that would speed it up.
import { Play, Square } from "lucide-preact";
import { attempt } from "../core/notices";
import { bytes, counted, roughly } from "../core/words";
import type { Answers } from "../engine";
import { Button, Message } from "../ui/controls";
import { SearchStatus } from "../ui/SearchStatus";
import { isProved } from "./bounds";
import type { Bounds } from "./saved";
import {
  bounds,
  chosenTable,
  needsTable,
  optimalSearch,
  seekShortest,
  seekWithTable,
  showShortest,
  tableOffer,
} from "./solving";
import { solution } from "./state";

/** A search that ends sooner needs no advice. */
const PATIENCE_SECONDS = 3;

function TableButton({ table }: { table: Answers.OfferedTable }) {
  const search = table.search_seconds === null ? "" : `, then search for ${roughly(table.search_seconds)}`;
  return (
    <Button once onClick={() => attempt(seekWithTable(table.name))}>
      {`Build ${bytes(table.bytes)} in ${roughly(table.build_seconds)}${search}`}
    </Button>
  );
}

function Tables({ folder, tables }: Answers.TableOffer) {
  const building = optimalSearch.isRunning.value ? chosenTable.value : undefined;
  const used = tables.findLastIndex((table) => table.ready || table.name === building);
  const inUse = tables[used];
  const larger = tables.slice(used + 1);
  return (
    <>
      {needsTable.value && (
        <p>To go on, the search needs a table. A larger one takes longer to build, and searches faster.</p>
      )}
      {inUse && inUse.search_seconds !== null && (
        <p>
          With the {bytes(inUse.bytes)} table, the whole search takes {roughly(inUse.search_seconds)}.
          {larger.length > 0 && " A larger table searches faster."}
        </p>
      )}
      {larger.map((table) => (
        <TableButton key={table.name} table={table} />
      ))}
      {folder && larger.length > 0 && (
        <p class="hint">
          A table is built once, and kept in <code>{folder}</code>.
        </p>
      )}
    </>
  );
}

function standing({ atLeast, best }: Bounds): string {
  if (atLeast > 1) return `The shortest solution has ${atLeast} to ${best.length} moves.`;
  return `There may be a solution in fewer than ${counted(best.length, "move")}.`;
}

function Unproved({ known }: { known: Bounds }) {
  const seconds = optimalSearch.seconds.value;
  const offer = tableOffer.latest.value;
  const isRunning = seconds !== null;
  return (
    <Message tone="note">
      <div class="stack">
        <div class="row spread nowrap">
          <p>{isRunning ? "Looking for the shortest solution." : standing(known)}</p>
          {!needsTable.value && (
            <Button
              once
              icon={isRunning ? Square : Play}
              onClick={() => (isRunning ? optimalSearch.stop() : attempt(seekShortest()))}
            >
              {isRunning ? "Stop" : "Resume"}
            </Button>
          )}
        </div>
        <SearchStatus search={optimalSearch} secondsLeftInTask={optimalSearch.secondsLeftInTask.value} />
        {offer && (!isRunning || seconds > PATIENCE_SECONDS) && <Tables {...offer} />}
      </div>
    </Message>
  );
}

export function OptimalSearch() {
  const known = bounds.value;
  if (!known) return null;
  const isShorter = known.best.length < (solution.value?.moves.length ?? Infinity);
  return (
    <>
      {isShorter && (
        <div class="row spread nowrap">
          <p class="hint">
            {isProved(known) ? "The shortest" : "A shorter"} solution has {counted(known.best.length, "move")}.
          </p>
          <Button onClick={showShortest}>Show it</Button>
        </div>
      )}
      {!isProved(known) && <Unproved known={known} />}
    </>
  );
}
