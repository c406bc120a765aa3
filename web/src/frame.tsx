// What surrounds every page: the navigation, and word of anything that makes the data doubtful.

import type { ComponentChildren } from "preact";
import { explain, Refusal, signedOut, token } from "./api";
import { ClusterName, labelOf } from "./clusters";
import { isBroken, isFaulty, rarely, useClusters, useKinds, useOpenIncidents, useRules, useSession } from "./data";
import { number, plural, some } from "./format";
import { useOutage, useStream, type Outage } from "./live";
import { link, path } from "./route";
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
      <div class="notices" id="notices" role="status">{!outage && path.value !== "/kinds" && <WatchNotice />}</div>
      <main id="page" tabIndex={-1}><div>{children}</div></main>
    </div>
  );
}

function Tabs() {
  const incidents = useOpenIncidents()?.total;
  const brokenRules = useRules(rarely).data?.items.filter(isFaulty).length;
  const brokenKinds = useKinds().data?.items.filter(isBroken).length;
  const tab = (page: string, label: string, broken = 0) => (
    <a href={link(page)} aria-current={path.value.split("/")[1] === page ? "page" : undefined}>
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

function WatchNotice() {
  const clusters = useClusters();
  const kinds = useKinds().data?.items ?? [];
  const broken = kinds.filter(isBroken);
  const syncing = kinds.filter(({ state }) => state === "syncing").length;
  if (broken.length === 0) {
    return syncing > 0 ? <Notice tone="Progressing" title={`Still reading ${plural(syncing, "kind")}.`}>Some objects may not show yet.</Notice> : null;
  }
  // A cluster that is out of reach has all its kinds broken, and is better named than they are.
  const lost = clusters.filter(({ name, state }) => clusters.length > 1 && state === "failing" && broken.some((kind) => (kind.cluster ?? "") === name));
  const others = broken.filter((kind) => !lost.some(({ name }) => name === (kind.cluster ?? "")));
  const names = [...lost.map(({ name }) => `the cluster ${labelOf(name)}`), ...new Set(others.map(({ kind }) => kind))];
  const title = broken.some(({ total }) => total > 0) ? "Some verdicts are stale." : "Some objects may be left out.";
  return <Notice tone="Missing" title={title}>Vitals cannot list {some(names, 3)}. <a href={link("kinds")}>See why</a></Notice>;
}
