// Lists whose order holds still while someone reads them, and that say when there is a newer one.

import type { ComponentChildren } from "preact";
import { useMemo, useReducer } from "preact/hooks";
import { useLive, type Live, type Options } from "./data";
import { number, plural } from "./format";
import { pageOf, Pager, turnTo, type Paging } from "./pager";
import { visit } from "./place";
import { withQuery } from "./route";
import { Walk, type HeldList, type List, type Listing, type News } from "./walk";
import { Icon } from "./widgets";

/** Back finds the rows of this many earlier lists. */
const mostWalks = 30;
/** A pointer that has lain still for longer is no sign of a reader. */
const pointerRest = 60_000;

const walks = new Map<string, unknown>();

/** The walk that has a key, which is then the last to be forgotten. */
function walkOf<L extends List>(key: string, listing: Listing<L>): Walk<L> {
  const walk = (walks.get(key) as Walk<L> | undefined) ?? new Walk(listing);
  walks.delete(key);
  walks.set(key, walk);
  for (const old of [...walks.keys()].slice(0, -mostWalks)) walks.delete(old);
  return walk;
}

let pointer: { over: Element | null; at: number } | undefined;
for (const input of ["pointermove", "pointerdown", "wheel"]) {
  addEventListener(input, ({ target }) => (pointer = { over: target instanceof Element ? target.closest("[data-list]") : null, at: performance.now() }), { passive: true });
}

/** Someone points at the list, has scrolled into it, or has the keyboard's focus or selected text there. */
function isBeingRead({ parameter }: Paging): boolean {
  const list = document.querySelector(`[data-list=${parameter}]`);
  if (!list) return false;
  const { top, bottom } = list.getBoundingClientRect();
  const selection = getSelection();
  return (pointer?.over === list && performance.now() - pointer.at < pointerRest) || (top < 0 && bottom > 0) ||
    list.querySelector(":focus-visible") !== null || (selection?.isCollapsed === false && selection.containsNode(list, true));
}

export interface Held<L extends List> extends Live<HeldList<L>> {
  listing: Listing<L>;
  takeNewOrder(): void;
}

/**
 * Follows the present page of a list. The first page takes each new order while nobody reads it, so that
 * a screen on a wall stays current. Of objects, only a list that fits on that page does.
 */
export function useHeld<L extends List>(listing: Listing<L>, pace: Pick<Options<L>, "every" | "about"> = {}): Held<L> {
  const { name, parameters, paging } = listing;
  const [page, path] = [pageOf(paging), withQuery(name, parameters)];
  const key = `${visit.value} ${path}`;
  const walk = walkOf(key, listing);
  const [, render] = useReducer<number, void>((renders) => renders + 1, 0);
  // A reader who comes back gets the rows that they left, whatever has changed meanwhile.
  const arrival = useMemo(() => ({ returned: walk.has(page) }), [walk, page]);
  const holds = ({ total }: L) => arrival.returned || isBeingRead(paging) || (name === "resources" && total > paging.size);
  const read = async (signal: AbortSignal) => {
    const list = await walk.read(page, holds, signal);
    arrival.returned &&= list.news !== undefined;
    return list;
  };
  const takeNewOrder = () => {
    walks.delete(key);
    render();
  };
  return { ...useLive(`${path} page ${page} of walk ${walk.id}`, { ...pace, keep: true, read }), listing, takeNewOrder };
}

/** Goes around a held list's table. The pager is drawn beneath the rows, but comes first for the keyboard. */
export function HeldRows<L extends List>({ held: { data, busy, listing, takeNewOrder }, children }: { held: Held<L>; children: ComponentChildren }) {
  const take = ({ currentTarget }: MouseEvent) => {
    const list = (currentTarget as Element).closest<HTMLElement>("[data-list]")!;
    list.focus({ preventScroll: true }); // the button is about to go
    takeNewOrder();
    turnTo(listing.paging, 1, list);
  };
  return (
    <div class="held" data-list={listing.paging.parameter} tabIndex={-1} aria-busy={busy}>
      <Pager paging={listing.paging} total={data?.length ?? 0}>
        {data?.news && (
          <span class="news" role="status" data-tone={toneOf(data.news)}>
            <Icon tone={toneOf(data.news)} /><strong>{wordsOf(data.news, listing.name)}</strong>
            <button type="button" onClick={take}>Show the new order</button>
          </span>
        )}
      </Pager>
      {children}
    </div>
  );
}

const toneOf = ({ broken }: News) => (broken === undefined ? "Missing" : broken > 0 ? "Degraded" : "Progressing");

function wordsOf({ broken }: News, name: string): string {
  if (broken === undefined) return "More may have broken";
  if (broken === 0) return "The list has changed";
  return name === "resources" ? `${number(broken)} newly broken` : plural(broken, "new incident");
}
