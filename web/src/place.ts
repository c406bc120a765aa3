// Gives Back, Forward and a reload the row, the scroll position and the keyboard's focus that they left.
// The browser's own attempt comes before the page has its rows, and so falls short.

import { signal } from "@preact/signals";

interface Place {
  top: number;
  /** The first row in sight, and how far down the window it was. It counts for more than `top`. */
  row?: { id: string | undefined; top: number } | undefined;
  /** The address of the link that had the keyboard's focus. */
  focus?: string | undefined;
}

history.scrollRestoration = "manual";

/** How long a page may take to load, and still be put back in its place. */
const patience = 30_000;

/** Names the present entry of the browser's history, together with those that a pager led to from it. */
export const visit = signal("");

let entry = "";
let restoring = new AbortController();

/** Names the present entry of the browser's history. */
function entryId(): string {
  if (!history.state?.place) history.replaceState({ ...history.state, place: `vitals-place-${Math.random()}` }, "");
  return history.state.place;
}

const rows = () => [...document.querySelectorAll<HTMLElement>("[data-row]")];
const topOf = (element: Element) => element.getBoundingClientRect().top;

function save(): void {
  if (!restoring.signal.aborted) return; // it has yet to get back to the saved one
  const row = scrollY > 0 ? rows().find((each) => topOf(each) >= 0 && topOf(each) < innerHeight) : undefined;
  const focus = document.querySelector("main a:focus-visible")?.getAttribute("href") ?? undefined;
  const place: Place = { top: scrollY, row: row && { id: row.dataset["row"], top: topOf(row) }, focus };
  sessionStorage.setItem(entry, JSON.stringify(place));
}

/** Tries at each frame, until the page has loaded and is there, or the user takes over. */
function restore({ top, row, focus }: Place): void {
  const attempts = (restoring = new AbortController());
  const { signal } = attempts;
  const attempt = () => {
    if (signal.aborted) return;
    const anchor = row && rows().find((each) => each.dataset["row"] === row.id);
    const wanted = anchor ? Math.max(0, scrollY + topOf(anchor) - row.top) : top;
    scrollTo(0, wanted);
    if (Math.abs(scrollY - wanted) > 1 || document.querySelector("main :is(.loading, [aria-busy=true])")) return void requestAnimationFrame(attempt);
    if (focus) document.querySelector<HTMLElement>(`main a[href="${CSS.escape(focus)}"]`)?.focus({ preventScroll: true });
    attempts.abort();
  };
  requestAnimationFrame(attempt);
  setTimeout(() => attempts.abort(), patience);
  for (const input of ["wheel", "keydown", "pointerdown"]) addEventListener(input, () => attempts.abort(), { signal, passive: true });
}

/** Call it when the address has changed, while the last page is still shown. */
export function arrive(newPage: boolean): void {
  if (entryId() === entry) return;
  if (entry) save();
  restoring.abort();
  entry = entryId();
  const saved = sessionStorage.getItem(entry);
  visit.value = history.state.visit ?? entry;
  if (newPage) document.querySelector("main")?.focus({ preventScroll: true });
  if (saved) restore(JSON.parse(saved));
  else if (newPage) scrollTo(0, 0);
}

addEventListener("pagehide", save);
