import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { number } from "./format";
import { Table } from "./widgets";

const step = 200;

interface Props<Item> {
  kind: string;
  headings: string[];
  items: Item[];
  row(item: Item): VNode;
}

/** A table of items that are all at hand, and may be too many to draw at once. */
export function Rows<Item>({ kind, headings, items, row }: Props<Item>) {
  const [shown, setShown] = useState(step);
  return (
    <>
      <Table kind={kind} headings={headings}>{items.slice(0, shown).map(row)}</Table>
      {items.length > shown && (
        <div class="pager"><span>{number(shown)} of {number(items.length)}</span><button type="button" onClick={() => setShown(shown + step)}>Show more</button></div>
      )}
    </>
  );
}
