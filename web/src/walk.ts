// A walk is one reader's pass through the pages of a list. It keeps each page's rows and their order
// as they were first shown, and gets what they say afresh.

import { get } from "./api";
import type { Paging } from "./pager";
import { withQuery, type Parameters } from "./route";
import type { ResourceList } from "./types";

/** What the API's lists have in common. Objects have `continue` and `moves`, and the others `ids`. */
export interface List extends Partial<Pick<ResourceList, "lastEventId" | "continue" | "moves">> {
  items: object[];
  total: number;
  ids?: string[];
}

export type ItemOf<L extends List> = L["items"][number];

export interface Listing<L extends List> {
  name: "resources" | "incidents" | "timeline";
  parameters: Parameters;
  paging: Paging;
  id(item: ItemOf<L>): string;
  /** The parameters that ask for some rows, wherever they are now. By default they are `parameters` and `id`. */
  pick?(ids: string[]): Parameters;
}

/** How the list differs from the held order. `broken` is absent if Vitals cannot tell. */
export interface News {
  broken?: number | undefined;
}

/** A list whose `items` are the held rows. `length` is that of the walk, as `total` is of the list now. */
export type HeldList<L extends List> = L & { length: number; news?: News | undefined };

/** So many rows are asked for at once, to keep an address within what proxies take. */
const picksPerRequest = 16;
/** Pages that were turned too fast to load are read all the same, up to this many. */
const mostSkipped = 10;
/** Only the replica that a walk began with can count its moves, so other answers are passed over for this long. */
const replicaPatience = 10_000;

let walks = 0;

export class Walk<L extends List> {
  readonly id = ++walks;
  private first: L | undefined;
  private pages = new Map<number, { ids: string[]; next: string | undefined }>();
  private lastSeen = new Map<string, ItemOf<L>>();
  private counted = { moves: undefined as List["moves"], at: 0 };

  constructor(private listing: Listing<L>) {}

  has = (page: number) => this.pages.has(page);

  /** `holds` says, once the answer has come, whether the first page keeps its order. The others always do. */
  async read(page: number, holds: (list: L) => boolean, signal: AbortSignal): Promise<HeldList<L>> {
    const { name, parameters, paging: { size }, id } = this.listing;
    const isAdrift = () => !this.has(page) && !this.has(page - 1);
    if (isAdrift() && [...this.pages.keys()].some((each) => each < page && page - each <= mostSkipped)) await this.read(page - 1, holds, signal);
    const [offset, after] = [(page - 1) * size, this.pages.get(page - 1)?.next];
    const range = { limit: `${size}`, ...(after ? { continue: after } : { offset: `${offset}` }) };
    const changes = name === "resources" ? { movesSince: this.first?.lastEventId } : { withIds: "true" };
    const list = await get<L>(withQuery(name, { ...parameters, ...range, ...changes }), signal);

    if (isAdrift() || this.first?.total === 0 || (page === 1 && !holds(list))) this.begin(list);
    const order = this.first?.ids;
    const held = this.pages.get(page) ?? { ids: order?.slice(offset, offset + size) ?? list.items.map(id), next: list.continue };
    this.pages.set(page, held);
    const items = await this.refresh(held.ids, list.items, signal);
    const length = order?.length ?? (held.next ? Math.max(list.total, offset + size + 1) : items.length > 0 ? offset + items.length : Math.min(list.total, offset));
    return { ...list, items, length, news: this.newsOf(list, `${held.ids}` !== `${list.items.map(id)}`) };
  }

  private begin(list: L): void {
    this.first = list;
    this.pages.clear();
    this.lastSeen.clear();
    this.counted = { moves: { total: 0, broken: 0 }, at: performance.now() };
  }

  /** Gives some rows as they are now. One that is no more is marked `left`. */
  private async refresh(ids: string[], atHand: ItemOf<L>[], signal: AbortSignal): Promise<ItemOf<L>[]> {
    const { name, parameters, id, pick = (some: string[]) => ({ ...parameters, id: some }) } = this.listing;
    const found = new Map(atHand.map((item) => [id(item), item]));
    const elsewhere = ids.filter((each) => !found.has(each));
    const requests = [];
    while (elsewhere.length > 0) requests.push(get<L>(withQuery(name, pick(elsewhere.splice(0, picksPerRequest))), signal));
    for (const item of (await Promise.all(requests)).flatMap(({ items }) => items)) found.set(id(item), item);
    return ids.flatMap((each) => {
      const [now, last] = [found.get(each), this.lastSeen.get(each)];
      if (now) this.lastSeen.set(each, now);
      return now ?? (last ? { ...last, left: true } : []);
    });
  }

  private newsOf(list: L, pageDiffers: boolean): News | undefined {
    if (list === this.first) return undefined;
    if (this.first?.ids) {
      const [held, now] = [new Set(this.first.ids), list.ids ?? []];
      return `${this.first.ids}` === `${now}` ? undefined : { broken: now.filter((each) => !held.has(each)).length };
    }
    if (list.moves || performance.now() - this.counted.at > replicaPatience) this.counted = { moves: list.moves, at: performance.now() };
    const { moves } = this.counted;
    return moves?.total === 0 && !pageDiffers && list.total === this.first?.total ? undefined : { broken: moves?.broken };
  }
}
