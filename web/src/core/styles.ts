// The colours and labels of pieces come from the jobs, so that the page and every picture agree.
import type { Answers } from "../engine";

export type Style = Answers.Style;

/** For a target, and for a piece whose style is still on its way. */
export const PLAIN: Style = { label: "", colour: "#a9b0cc", ink: "#15161d", see_through: false };
