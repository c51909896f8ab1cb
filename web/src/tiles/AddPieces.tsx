// Combining sets: the menu that adds pieces to those on show.
import { Plus } from "lucide-preact";
import { catalogue } from "../core/catalogue";
import { chooseFile } from "../core/files";
import { Menu, type MenuItem } from "../ui/Menu";
import { addDesignedSets, designSize } from "./designing";
import { addPieces, blankPiece, builtInPieces, piecesIn, size } from "./state";

export function AddPieces() {
  const items: MenuItem[] = [{ text: "One blank piece", run: () => addPieces([blankPiece(size.value)]) }];
  for (const set of catalogue.answer.value?.tiles ?? []) {
    if (set.size === size.value) items.push({ text: set.title, run: async () => addPieces(await builtInPieces(set)) });
  }
  if (designSize.value === size.value) items.push({ text: "A newly designed set", run: () => addDesignedSets(1) });
  items.push({ text: "From a file…", run: () => chooseFile("", async (file) => addPieces(await piecesIn(file))) });
  return (
    <Menu icon={Plus} items={items} opensLeft>
      Add pieces
    </Menu>
  );
}
