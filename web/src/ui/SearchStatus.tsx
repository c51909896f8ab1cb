// A search's progress, its failure, or the limit that ended it.
import type { Search, Status } from "../core/search";
import { duration, grouped, roughly, sentence } from "../core/words";
import { engineKind } from "../engine";
import { Message } from "./controls";

/** What to say of a search that a limit ended. It is never "no solution". */
export function limitReached(status: Status | null): string | undefined {
  if (status !== "time-limit" && status !== "memory-limit") return undefined;
  const isTime = status === "time-limit";
  if (engineKind === "browser")
    return `The search ran out of ${isTime ? "time" : "memory"} in this browser. Your work is kept.`;
  if (isTime) return "The search reached the server’s time limit. “cubewright serve --time-limit” sets a longer one.";
  return "The search reached the server’s memory limit. “cubewright serve --memory” sets a higher one.";
}

/** A bar that is filled to `fraction`, or sweeps when that is unknown. */
function Meter({ fraction }: { fraction?: number }) {
  const percent = fraction === undefined ? undefined : Math.round(fraction * 1000) / 10;
  return (
    <div class="meter" role="progressbar" aria-label="Progress" aria-valuenow={percent}>
      <div style={{ width: `${percent ?? 30}%` }} />
    </div>
  );
}

export function Stopping() {
  return (
    <div class="progress">
      <span>Stopping, and keeping the work so far…</span>
      <Meter />
    </div>
  );
}

interface Props {
  search: Search;
  /** For a search whose own fraction says little about when it ends. */
  hasNoKnownEnd?: boolean;
  /** The whole search's seconds, where there is a fair estimate. */
  time?: { spent: number; left: number };
  /** The time left for the task that is named, which others may follow. */
  secondsLeftInTask?: number;
}

export function SearchStatus({ search, hasNoKnownEnd, time, secondsLeftInTask }: Props) {
  const seconds = search.seconds.value;
  const limit = limitReached(search.status.value);
  if (search.error.value) return <Message tone="bad">{search.error.value}</Message>;
  if (limit) return <Message tone="note">{limit}</Message>;
  // A search that ends at once shows nothing, so that the panel does not jump.
  if (!seconds) return null;
  if (search.isStopping.value) return <Stopping />;
  const progress = search.progress.value;
  let fraction = hasNoKnownEnd ? undefined : (progress?.fraction ?? undefined);
  if (time) fraction = time.spent / (time.spent + time.left);
  return (
    <div class="progress">
      <div class="row spread">
        <span>
          {sentence(progress?.task || "searching")}
          {progress?.found ? `: ${grouped(progress.found)} found` : "…"}
        </span>
        <span class="hint">
          {duration(time?.spent ?? seconds)}
          {time && `, ${roughly(time.left)} left`}
          {secondsLeftInTask !== undefined && `, ${roughly(secondsLeftInTask)} more for this part`}
        </span>
      </div>
      <Meter fraction={fraction} />
      {progress?.detail && <p class="hint">{sentence(progress.detail)}</p>}
    </div>
  );
}
