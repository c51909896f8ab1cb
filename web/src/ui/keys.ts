/** Whether a key is meant for a field, a menu or a dialog, rather than for the page's shortcuts. */
export function isTyping({ target }: KeyboardEvent): boolean {
  return (
    target instanceof Element &&
    target.matches("textarea, select, input[type=text], input[type=number], [role=menu] *, dialog *")
  );
}
