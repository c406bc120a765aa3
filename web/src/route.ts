// The page's address is the URL's fragment, query and all, so that the dashboard works under any proxy's path.

import { batch, computed, signal } from "@preact/signals";
import type { BaseLocationHook } from "wouter-preact";
import { objectPath } from "./format";
import { arrive } from "./place";
import type { Ref } from "./types";

const fragment = signal(location.hash);
const pathOf = (hash: string) => `/${hash.replace(/^#\/?|\?.*/g, "")}`;

export const path = computed(() => pathOf(fragment.value));

const search = computed(() => fragment.value.match(/\?.*/)?.[0] ?? "");

/** The address's parameters. A component that reads it follows its changes. */
export const query = computed(() => new URLSearchParams(search.value));

/** Stands for Vitals' own cluster, which may have no name. */
export const ownCluster = "-";

/** The clusters that the address names. None means all in a list, and Vitals' own elsewhere. */
export const chosenClusters = computed(() => query.value.getAll("cluster").flatMap((names) => names.split(",")).filter(Boolean));

/** An incident's page counts too, since it is also about one thing in one cluster. */
export const isObjectPage = computed(() => /^\/(resources|incidents)\/./.test(path.value));

/** The clusters that the tabs are about. An object's address names its own cluster, which is no choice of the user's. */
export const browsedClusters = signal(chosenClusters.value);

/** An object's entry in the history keeps the choice that led to it, for Back and a reload. That choice never leaves the object out. */
function followClusters(): void {
  const chosen = chosenClusters.value;
  const earlier: string[] = history.state?.browsed ?? browsedClusters.value;
  const covers = earlier.length === 0 || earlier.includes(chosen[0] ?? ownCluster);
  browsedClusters.value = isObjectPage.value && covers ? earlier : chosen;
  if (isObjectPage.value) history.replaceState({ ...history.state, browsed: browsedClusters.value }, "");
}

arrive(false);
followClusters();
addEventListener("hashchange", () => {
  arrive(pathOf(location.hash) !== path.value);
  batch(() => {
    fragment.value = location.hash;
    followClusters();
  });
});

/** Goes to an address that `link` made. Unless it replaces the present one, Back returns to that. */
export function navigate(href: string, { replace = false, state = {} } = {}): void {
  if (replace) history.replaceState(history.state, "", href);
  else if (href !== location.hash) history.pushState(state, "", href);
  dispatchEvent(new HashChangeEvent("hashchange"));
}

/** Gives wouter the path. It decodes some escapes and not others, so they are hidden from it, and `unescaped` reads them. */
export const useFragment: BaseLocationHook = () => [path.value.replaceAll("%", "%25"), navigate];

export function unescaped(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}

export type Parameters = Record<string, string | readonly string[] | undefined>;

/** A path with a query: that of `base`, with `parameters` put in place of its own. Empty ones are left out. */
export function withQuery(path: string, parameters: Parameters = {}, base?: URLSearchParams): string {
  const changed = new URLSearchParams(base);
  for (const [name, values = []] of Object.entries(parameters)) {
    changed.delete(name);
    for (const value of [values].flat()) if (value) changed.append(name, value);
  }
  return changed.size ? `${path}?${changed}` : path;
}

/** A link to a page. It stays in the chosen clusters, unless the parameters name others. */
export const link = (page: string, parameters: Parameters = {}) => withQuery(`#/${page}`, { cluster: chosenClusters.value, ...parameters });

/** A link to the present page, with some parameters changed. */
export const amended = (parameters: Parameters) => withQuery(`#${path.value}`, parameters, query.value);

export const objectLink = (key: Ref, cluster: string | undefined) => link(objectPath(key), { cluster });

/** With no time, it leads to the latest occurrence. */
export const incidentLink = ({ id, cluster }: { id: string; cluster?: string | undefined }, at?: string) => link(`incidents/${id}`, { cluster, at });
