// Gives Back, Forward and a reload the scroll position and the keyboard's focus that they left. The
// browser's own attempt comes before the page has its rows, and so falls short.

interface Place {
  top: number;
  /** The address of the link that had the keyboard's focus. */
  focus?: string | undefined;
}

history.scrollRestoration = "manual";

let entry = "";
let restoring = new AbortController();

/** Names the present entry of the browser's history. */
function entryId(): string {
  if (!history.state?.place) history.replaceState({ ...history.state, place: `vitals-place-${Math.random()}` }, "");
  return history.state.place;
}

function save(): void {
  if (!restoring.signal.aborted) return; // it has yet to get back to the saved one
  const place: Place = { top: scrollY, focus: document.querySelector("main a:focus-visible")?.getAttribute("href") ?? undefined };
  sessionStorage.setItem(entry, JSON.stringify(place));
}

/** Tries again as the page grows, until it is there or the user takes over. */
function restore({ top, focus }: Place): void {
  const { signal } = (restoring = new AbortController());
  const growth = new ResizeObserver(() => {
    scrollTo(0, top);
    if (Math.abs(scrollY - top) > 1) return;
    if (focus) document.querySelector<HTMLElement>(`main a[href="${CSS.escape(focus)}"]`)?.focus({ preventScroll: true });
    restoring.abort();
  });
  growth.observe(document.body);
  signal.addEventListener("abort", () => growth.disconnect());
  for (const input of ["wheel", "keydown", "pointerdown"]) addEventListener(input, () => restoring.abort(), { signal, passive: true });
}

/** Call it when the address has changed, while the last page is still shown. */
export function arrive(newPage: boolean): void {
  if (entryId() === entry) return;
  if (entry) save();
  restoring.abort();
  entry = entryId();
  const saved = sessionStorage.getItem(entry);
  if (newPage) document.querySelector("main")?.focus({ preventScroll: true });
  if (saved) restore(JSON.parse(saved));
  else if (newPage) scrollTo(0, 0);
}

addEventListener("pagehide", save);
