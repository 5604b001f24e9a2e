/** Errors and warnings, which stay until they are dismissed or out of date. */
import { signal } from "@preact/signals";
import type { Problem } from "../../generated/outputs.js";

export interface Notice {
  kind: "error" | "warning";
  title: string;
  lines: string[];
  offers?: Offer[];
}

/** A button in a notice. */
export interface Offer {
  label: string;
  run(): void;
}

export const notices = signal<Notice[]>([]);

/** Replaces a notice of the same title. */
export function notify(kind: Notice["kind"], title: string, lines: string[], offers?: Offer[]) {
  const others = notices.peek().filter((notice) => notice.title !== title);
  notices.value = [...others, { kind, title, lines, offers }];
}

export function warn(title: string, problems: Problem[], fileName = "") {
  const lines = problems.map((problem) => withoutFile(problemText(problem), fileName));
  if (lines.length > 0) notify("warning", title, lines);
}

export function problemText({ place, cause }: Problem) {
  return place ? `${place}: ${cause}` : cause;
}

/** For a line under a title that already names the file. */
export function withoutFile(line: string, fileName: string) {
  return line.startsWith(`${fileName}: `) ? line.slice(fileName.length + 2) : line;
}

export function dismiss(isGone: (notice: Notice) => boolean) {
  if (notices.peek().some(isGone)) notices.value = notices.peek().filter((notice) => !isGone(notice));
}

export function describe(error: unknown) {
  return error instanceof Error ? error.message : String(error);
}
