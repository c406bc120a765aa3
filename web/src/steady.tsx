// Keeps live updates from taking away what the user is reading, has selected or has the focus in.

import { signal } from "@preact/signals";
import { useRef } from "preact/hooks";

const selection = signal<Range | undefined>(undefined);

/** The ids of the rows that hold the focus or selected text, a line each. */
const inUse = signal("");

function noteUse(): void {
  const selected = getSelection();
  const range = selected && !selected.isCollapsed ? selected.getRangeAt(0).cloneRange() : undefined;
  const rows = [...document.querySelectorAll<HTMLElement>("[data-row]")];
  selection.value = range;
  inUse.value = rows.filter((row) => row.contains(document.activeElement) || range?.intersectsNode(row)).map((row) => row.dataset["row"]).join("\n");
}

document.addEventListener("selectionchange", noteUse);
document.addEventListener("focusin", noteUse);
// The focus has yet to move when this event comes.
document.addEventListener("focusout", () => setTimeout(noteUse));

/** Text that changes only while none of it is selected. */
export function SteadyText({ text }: { text: string }) {
  const element = useRef<HTMLSpanElement>(null);
  const shown = useRef(text);
  const range = selection.value;
  if (!element.current || !range?.intersectsNode(element.current)) shown.current = text;
  return <span ref={element}>{shown.current}</span>;
}

export interface Row<Item> {
  /** Give these two to the row's element, as `data-row` and `key`. */
  id: string;
  key: string;
  item: Item;
  /** It is no longer in the list, so `item` is out of date. It stays only while it is in use, or the order is held. */
  left?: boolean;
}

/**
 * Gives a list's rows so that no element moves: a browser drops the focus and selection of one that does,
 * and scrolls after it. A row whose `rank` changes is recreated in its new place, but not while it has the
 * focus or selected text. `rank` must include every sort key that can change.
 */
export function useSteadyRows<Item extends object>(items: Item[], id: (item: Item) => string, rank: (item: Item) => string): Row<Item>[] {
  const shown = useRef<Row<Item>[]>([]);
  const used = new Set(inUse.value.split("\n"));
  const fresh = items.map((item): Row<Item> => ({ id: id(item), key: `${id(item)} ${rank(item)}`, item, left: "left" in item }));
  const held = new Set(shown.current.map((row) => row.id).filter((each) => used.has(each)));
  const rows = fresh.filter((row) => !held.has(row.id));
  let at = 0;
  for (const before of held.size > 0 ? shown.current : []) {
    if (held.has(before.id)) {
      const now = fresh.find((row) => row.id === before.id);
      rows.splice(at++, 0, { ...before, item: now?.item ?? before.item, left: now?.left ?? true });
    } else {
      at = Math.max(at, rows.findIndex((row) => row.key === before.key) + 1);
    }
  }
  return (shown.current = rows);
}
