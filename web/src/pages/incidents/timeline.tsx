import { computed } from "@preact/signals";
import { now } from "../../clock";
import { pollInterval, useLive } from "../../data";
import { filters, isFiltered } from "../../filters";
import { duration, moment } from "../../format";
import { Pager, rangeOf, type Paging } from "../../pager";
import { amended, incidentLink, query, withQuery } from "../../route";
import { SteadyText, useSteadyRows } from "../../steady";
import type { Incident, IncidentList } from "../../types";
import { ObjectName } from "../../verdicts";
import { Elapsed, Icon, Loading } from "../../widgets";

const hour = 3_600_000;
const paging: Paging = { parameter: "timelinePage", size: 30 };

const day = { since: "24h", label: "24 hours", length: 24 * hour, ticks: ["24h ago", "18h", "12h", "6h"] };
const week = { since: "7d", label: "7 days", length: 7 * 24 * hour, ticks: ["7d ago", "6d", "5d", "4d", "3d", "2d", "1d"] };

/** Bars move by less than a pixel in this time. */
const step = 30_000;
const coarseNow = computed(() => Math.ceil(now.value / step) * step);

/** The incidents of one subject, latest first. */
type Lane = [Incident, ...Incident[]];

function lanesOf(incidents: Incident[]): Lane[] {
  const lanes = new Map<string, Lane>();
  for (const incident of incidents) {
    if (!lanes.get(incident.id)?.push(incident)) lanes.set(incident.id, [incident]);
  }
  return [...lanes.values()];
}

export function Timeline({ withCluster }: { withCluster: boolean }) {
  const span = query.value.get("since") === week.since ? week : day;
  const asked = withQuery("incidents", { ...filters(), since: span.since, order: "latest", ...rangeOf(paging) });
  const { data: list, busy, source } = useLive<IncidentList>(asked, { keep: true, every: pollInterval });
  return (
    <section class="card flush" id="timeline" style={{ "--ticks": span.ticks.length }}>
      <header>
        <h2>Timeline</h2>
        <nav class="switch" aria-label="Length of the timeline">
          {[day, week].map((each) => (
            <a href={amended({ since: each === day ? "" : each.since, timelinePage: "" })} aria-current={each === span ? "true" : undefined}>{each.label}</a>
          ))}
        </nav>
      </header>
      {!list ? <Loading /> : (
        <div aria-busy={busy}>
          {list.total === 0 ? (
            <p class="quiet">Vitals knows of no {isFiltered() && "matching "}incident in the last {span.label}.</p>
          ) : (
            <div class="lane ticks" aria-hidden="true"><div class="track">{span.ticks.map((tick) => <span>{tick}</span>)}<span>now</span></div></div>
          )}
          <Lanes key={source} lanes={lanesOf(list.items)} length={span.length} withCluster={withCluster} />
          <Pager paging={paging} total={list.total} />
        </div>
      )}
    </section>
  );
}

function Lanes({ lanes, length, withCluster }: { lanes: Lane[]; length: number; withCluster: boolean }) {
  const rows = useSteadyRows(lanes, ([latest]) => `lane ${latest.id}`, ([latest]) => latest.clearedAt ?? latest.since);
  return (
    <ul class="lanes">
      {rows.map(({ id, key, item: incidents, item: [latest], left }) => (
        <li class="lane" key={key} data-row={id} data-left={left || undefined}>
          <div><ObjectName of={latest.subject} href={incidentLink(latest)} cluster={latest.cluster} withCluster={withCluster} /></div>
          <div>
            <div class="track">{incidents.map((incident) => <Bar incident={incident} length={length} />)}</div>
            <small class="told" data-tone={latest.status}><Icon tone={latest.status || "None"} /><SteadyText text={latest.message || latest.reason || latest.status} /></small>
          </div>
          <div>
            {latest.clearedAt ? <>Ended <Elapsed since={latest.clearedAt} /> ago<small>after {lasted(latest)}</small></> : <>{latest.muted ? "Muted" : latest.severity === "info" ? "Info" : "Open"}<small>for <Elapsed since={latest.since} /></small></>}
          </div>
        </li>
      ))}
    </ul>
  );
}

const lasted = ({ since, clearedAt = since }: Incident) => duration(Date.parse(clearedAt) - Date.parse(since));

function Bar({ incident, length }: { incident: Incident; length: number }) {
  const ago = (time: string | undefined) => (time ? Math.min(Math.max((coarseNow.value - Date.parse(time)) / length, 0), 1) * 100 : 0);
  const { status, severity, since, clearedAt, message } = incident;
  const title = `${status}, ${severity}, from ${moment(since)}${clearedAt ? `, for ${lasted(incident)}` : ""}${message && `: ${message}`}`;
  return <span class="bar" role="img" title={title} data-tone={incident.muted || severity === "info" ? "Suspended" : status} style={{ right: `${ago(clearedAt)}%`, width: `${ago(since) - ago(clearedAt)}%` }} />;
}
