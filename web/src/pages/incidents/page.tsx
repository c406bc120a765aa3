import { ClusterTiles, useSeveralClusters } from "../../clusters";
import { useChosenClusters, useOpenIncidents } from "../../data";
import { FilterBar, filters, isFiltered, Refused } from "../../filters";
import { number, plural } from "../../format";
import { HeldRows, useHeld } from "../../held";
import type { Paging } from "../../pager";
import { sumOf, urgent } from "../../statuses";
import type { Incident, IncidentList } from "../../types";
import { Heading, Loading } from "../../widgets";
import { Nothing } from "./nothing";
import { askedSeverities, SeverityFilter, shownSeverities, showsJustUrgent } from "./severity";
import { IncidentTable } from "./table";
import { Timeline } from "./timeline";

const openPaging: Paging = { parameter: "page", size: 50 };
const mutedPaging: Paging = { parameter: "mutedPage", size: 10 };

const useIncidents = (muted: boolean, paging: Paging) =>
  useHeld<IncidentList>({ name: "incidents", parameters: { ...filters(), severity: askedSeverities(), muted: `${muted}` }, paging, id: ({ id }) => id });

/** The heading, the counts and whether any incident is muted all come from the list's answer, so they cannot disagree. */
export function IncidentsPage() {
  const held = useIncidents(false, openPaging);
  const { data: list, refusal, busy, source } = held;
  const withCluster = useSeveralClusters();
  const muted = list ? sumOf(list.mutedCounts, shownSeverities()) : 0;
  return (
    <>
      <div class="lead">
        <Headline list={refusal || busy ? undefined : list} />
        <div class="jumps">
          {muted > 0 && <Jump to="#muted" label={`${number(muted)} muted`} />}
          <Jump to="#timeline" label="Timeline" />
        </div>
      </div>
      <ClusterTiles only={showsJustUrgent() ? undefined : shownSeverities()} />
      <section class="card flush" id="open">
        <header><SeverityFilter counts={refusal ? undefined : list?.counts} busy={busy} /></header>
        <FilterBar />
        {refusal ? <Refused refusal={refusal} /> : !list || (busy && list.total === 0) ? <Loading /> : (
          <HeldRows held={held}>
            <IncidentTable key={source} incidents={list.items} withCluster={withCluster} />
            {list.length === 0 && <Nothing list={list} />}
          </HeldRows>
        )}
      </section>
      {!refusal && list && muted > 0 && <Muted total={muted} unmuted={list.items.filter((incident) => !("left" in incident))} />}
      {!refusal && <Timeline withCluster={withCluster} about={JSON.stringify([list?.counts, list?.mutedCounts, list?.incomplete])} />}
    </>
  );
}

/** Its rows come in an answer of their own, which may still have one that is no longer muted. */
function Muted({ total, unmuted }: { total: number; unmuted: Incident[] }) {
  const held = useIncidents(true, mutedPaging);
  const withCluster = useSeveralClusters();
  const incidents = held.data?.items.filter(({ id }) => !unmuted.some((other) => other.id === id));
  return (
    <section class="card flush" id="muted">
      <header><h2>Muted</h2><span class="muted">{plural(total, "incident")} that nobody is told of</span></header>
      {incidents ? <HeldRows held={held}><IncidentTable key={held.source} incidents={incidents} withCluster={withCluster} /></HeldRows> : <Loading />}
    </section>
  );
}

/** The fragment is the page's address, so it cannot name a part of the page too. */
const Jump = ({ to, label }: { to: string; label: string }) => <button type="button" onClick={() => document.querySelector(to)?.scrollIntoView()}>{label} ↓</button>;

/** It counts all incidents whatever the filters, so that no search passes for good news. */
function Headline({ list }: { list: IncidentList | undefined }) {
  const unfiltered = useOpenIncidents();
  const all = (!isFiltered() && list) || unfiltered;
  const blind = useChosenClusters().every(({ access }) => access === "none");
  const total = all ? sumOf(all.counts, urgent) : 0;
  const title = total > 0 ? plural(total, "open incident") : !all || blind ? "Incidents" : noneNeeded(all);
  const matching = isFiltered() && total > 0 && list ? sumOf(list.counts, urgent) : undefined;
  return <Heading title={title} tab="Incidents">{matching !== undefined && `${number(matching)} ${matching === 1 ? "matches" : "match"} the filters`}</Heading>;
}

function noneNeeded({ counts, mutedCounts, incomplete }: IncidentList): string {
  if (incomplete) return "No known incidents";
  return counts.info + sumOf(mutedCounts) > 0 ? "No urgent incidents" : "No open incidents";
}
