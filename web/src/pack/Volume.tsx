// The volumes of the pieces and of the target, side by side.
import { grouped } from "../core/words";
import { Button, Message } from "../ui/controls";
import { type Span, volumes } from "./puzzle";
import { puzzle, setRoomToSpare } from "./state";

const inWords = ({ least, most }: Span) => (least === most ? grouped(least) : `${grouped(least)} to ${grouped(most)}`);

export function Volume() {
  const { pieces, target } = volumes(puzzle.value);
  const missing = target.least - pieces.most;
  const excess = pieces.least - target.most;
  let verdict = "they agree";
  if (missing > 0) verdict = `${grouped(missing)} too few`;
  if (excess > 0) verdict = `${grouped(excess)} too many`;
  return (
    <Message tone={missing > 0 || excess > 0 ? "note" : "good"}>
      <div class="row spread">
        <p>
          Pieces <b>{inWords(pieces)}</b> cells, target <b>{inWords(target)}</b>: {verdict}.
        </p>
        {missing > 0 && puzzle.value.pieces.length > 0 && (
          <Button once look="plain" onClick={() => setRoomToSpare(true)}>
            Leave the rest empty
          </Button>
        )}
      </div>
    </Message>
  );
}
