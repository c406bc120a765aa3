// The pager stays in sight, and its links stay in the page at either end, so that the keyboard's focus does too.

import type { ComponentChildren } from "preact";
import { number } from "./format";
import { visit } from "./place";
import { amended, navigate, query } from "./route";

/** One list's pages. `parameter` holds the page's number in the address. */
export interface Paging {
  parameter: "page" | "mutedPage" | "timelinePage";
  size: number;
}

export const pageOf = ({ parameter }: Paging) => Math.min(Math.max(parseInt(query.value.get(parameter) ?? "") || 1, 1), 1e6);

const linkTo = ({ parameter }: Paging, page: number) => amended({ [parameter]: page > 1 ? `${page}` : "" });

/** Goes to the top of a page of the list that an element is in. */
export function turnTo(paging: Paging, page: number, within: Element): void {
  navigate(linkTo(paging, page), { state: { visit: visit.value } });
  const section = within.closest("section");
  if (section && section.getBoundingClientRect().top < 0) section.scrollIntoView();
}

export function Pager({ paging, total, children }: { paging: Paging; total: number; children?: ComponentChildren }) {
  const page = pageOf(paging);
  const last = Math.max(1, Math.ceil(total / paging.size));
  const several = page > 1 || last > 1;
  if (!several && !children) return null;
  const step = (label: string, to: number) => {
    if (to < 1 || to > last || to === page) return <a key={label} class="button" role="link" aria-disabled="true" tabIndex={-1}>{label}</a>;
    const turn = (event: MouseEvent) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      turnTo(paging, to, event.currentTarget as Element);
    };
    return <a key={label} class="button" href={linkTo(paging, to)} tabIndex={0} onClick={turn}>{label}</a>;
  };
  const range = `${number((page - 1) * paging.size + 1)}–${number(Math.min(page * paging.size, total))} of ${number(total)}`;
  return (
    <nav class="pager" aria-label="Pages of the list">
      {several && <span class="range">{page > last ? `The list now ends at ${number(total)}` : range}</span>}
      {children}
      {several && <span class="turns">{Math.max(page, last) > 2 && step("First", 1)}{step("Previous", Math.min(page - 1, last))}{step("Next", page + 1)}</span>}
    </nav>
  );
}
