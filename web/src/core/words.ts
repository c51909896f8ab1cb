// Numbers and messages in sentences.

/** A job's words with a capital, unless they begin with a move or a file's name, whose case matters. */
export const sentence = (text: string) =>
  text.replace(/^(a|[a-z]{2,})(?=[ ,]|$)/, (word) => word.charAt(0).toUpperCase() + word.slice(1));

/** Digits in groups of three; exact for a count of any size. */
export const grouped = (count: number | bigint | string) => BigInt(count).toLocaleString("en");

export function counted(count: number | bigint | string, one: string, many = `${one}s`): string {
  return `${grouped(count)} ${String(count) === "1" ? one : many}`;
}

const MINUTE = 60;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;
const YEAR = 365.25 * DAY;

export function duration(seconds: number): string {
  if (seconds < 1.5 * MINUTE) return `${Math.round(seconds)} s`;
  if (seconds < 1.5 * HOUR) return `${Math.round(seconds / MINUTE)} min`;
  if (seconds < 2 * DAY) return `${Math.round(seconds / HOUR)} h`;
  if (seconds < 2 * YEAR) return `${Math.round(seconds / DAY)} days`;
  const years = new Intl.NumberFormat("en", { notation: "compact", compactDisplay: "long" });
  return `${years.format(seconds / YEAR)} years`;
}

/** An estimated time. */
export function roughly(seconds: number): string {
  if (seconds < 1) return "under a second";
  return seconds < 1e15 * YEAR ? `about ${duration(seconds)}` : "over a thousand trillion years";
}

export const bytes = (size: number) => (size < 1e9 ? `${Math.ceil(size / 1e6)} MB` : `${(size / 1e9).toFixed(1)} GB`);
