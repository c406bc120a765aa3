// What surrounds every page: the navigation, and word of anything that makes the data doubtful.

import type { ComponentChildren } from "preact";
import { explain, Refusal, signedOut, token } from "./api";
import { ClusterName, labelOf } from "./clusters";
import { countKinds, isBroken, isFaulty, rarely, useChosenClusters, useClusters, useKinds, useOpenIncidents, useRules, useSession } from "./data";
import { number, plural, some } from "./format";
import { useOutage, useStream, type Outage } from "./live";
import { browsedClusters, chosenClusters, link, ownCluster, path } from "./route";
import type { Cluster } from "./types";
import { Badge, Notice } from "./widgets";

export function Masthead({ children }: { children?: ComponentChildren }) {
  return (
    <header id="masthead">
      <div><a class="brand" aria-label="Vitals" href={link("")}><img src="static/icon.svg" alt="" /><span>Vitals</span></a>{children}</div>
    </header>
  );
}

export function Frame({ children }: { children: ComponentChildren }) {
  const outage = useOutage();
  return (
    <div class={outage && "outdated"}>
      <div class="top">
        <Masthead><ClusterName /><Tabs /><Connection outage={outage} /></Masthead>
        <div class="notices" id="outage" role="alert">{outage && <OutageNotice {...outage} />}</div>
      </div>
      <div class="notices" id="notices" role="status">{!outage && <><ClusterNotice />{path.value !== "/kinds" && <WatchNotice />}</>}</div>
      <main id="page" tabIndex={-1}><div>{children}</div></main>
    </div>
  );
}

function Tabs() {
  const incidents = useOpenIncidents()?.total;
  const brokenRules = useRules(rarely).data?.items.filter(isFaulty).length;
  const brokenKinds = countKinds(useKinds().data?.items.filter(isBroken) ?? []);
  const tab = (page: string, label: string, broken = 0) => (
    <a href={link(page, { cluster: page === "rules" ? chosenClusters.value : browsedClusters.value })} aria-current={path.value.split("/")[1]?.replace("incidents", "") === page ? "page" : undefined}>
      {label}
      {broken > 0 && <span class="count" title={`${broken} broken`} aria-label={`${broken} broken`}>{number(broken)}</span>}
    </a>
  );
  return (
    <nav aria-label="Pages">
      {tab("", "Incidents", incidents)}{tab("resources", "Objects")}{tab("rules", "Rules", brokenRules)}{tab("kinds", "Kinds", brokenKinds)}
    </nav>
  );
}

function Connection({ outage }: { outage: Outage | undefined }) {
  const streaming = useStream();
  const user = useSession().data?.user;
  const signOut = () => {
    token.value = null;
    sessionStorage.clear(); // the playground's drafts may hold objects
    signedOut.value = "asked";
  };
  return (
    <div class="connection">
      {outage ? <Badge status="Degraded">{outage.error ? "Offline" : "Waiting"}</Badge>
        : streaming ? <Badge status="Healthy">Live</Badge> : <Badge status="Progressing">Connecting</Badge>}
      {user && <span class="user" title={user}>{user.replace("system:serviceaccount:", "")}</span>}
      {token.value && <button type="button" onClick={signOut}>Sign out</button>}
    </div>
  );
}

function OutageNotice({ error, shownFrom }: Outage) {
  const title = !error ? "Vitals is not answering." : error instanceof Refusal ? "Vitals cannot answer." : "Connection lost.";
  return (
    <Notice tone="Degraded" title={title}>
      {error && `${explain(error)} `}{shownFrom && `What you see is from ${new Date(shownFrom).toLocaleTimeString()}. `}Trying again…
    </Notice>
  );
}

/** One with no name has its kinds named instead. */
const isLost = (cluster: Cluster) => isBroken(cluster) && cluster.name !== "" && cluster.access !== "none";

function ClusterNotice() {
  const all = useClusters();
  const lost = useChosenClusters().filter(isLost);
  const absent = chosenClusters.value.filter((chosen) => chosen !== ownCluster && !all.some(({ name }) => name === chosen));
  if (all.length > 0 && absent.length > 0) {
    return <Notice tone="Missing" title={`You see no cluster named ${some(absent, 3)}.`}><a href={link("", { cluster: "" })}>See all clusters</a></Notice>;
  }
  const [first] = lost;
  return !first ? null : (
    <Notice tone="Missing" title={`Vitals cannot read ${some(lost.map(({ name }) => name), 3)}.`}>
      {lost.some(({ total }) => total > 1) && "What it last saw there is stale. "}{lost.length === 1 ? first.cause : <a href={link("", { kind: "Cluster", group: "vitals.dev" })}>See why</a>}
    </Notice>
  );
}

function WatchNotice() {
  const clusters = useClusters();
  const kinds = (useKinds().data?.items ?? []).filter(({ cluster }) => !clusters.some((each) => each.name === cluster && isLost(each)));
  const broken = kinds.filter(isBroken);
  const syncing = countKinds(kinds.filter(({ state }) => state === "syncing"));
  if (broken.length === 0) {
    return syncing > 0 ? <Notice tone="Progressing" title={`Still reading ${plural(syncing, "kind")}.`}>Some objects may not show yet.</Notice> : null;
  }
  const names = some([...new Set(broken.map(({ kind }) => kind))], 3);
  const where = clusters.length > 1 && ` in ${some([...new Set(broken.map(({ cluster }) => labelOf(cluster)))], 3)}`;
  const title = broken.some(({ total }) => total > 0) ? "Some verdicts are stale." : `Some ${broken.every(({ rules }) => rules) ? "rules" : "objects"} may be left out.`;
  return <Notice tone="Missing" title={title}>Vitals cannot list {names}{where}. <a href={link("kinds")}>See why</a></Notice>;
}
