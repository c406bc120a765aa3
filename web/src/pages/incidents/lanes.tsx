// The timeline's rows: one subject each, with a bar for each of its occurrences.

import { computed } from "@preact/signals";
import { useState } from "preact/hooks";
import { now } from "../../clock";
import { moment, plural } from "../../format";
import { incidentLink } from "../../route";
import { SteadyText, useSteadyRows } from "../../steady";
import type { Bar, Incident, Lane } from "../../types";
import { ObjectName } from "../../verdicts";
import { Elapsed, Flags, Icon, SeverityBadge, severityNames } from "../../widgets";
import { endings, lasted } from "../incident/occurrences";

/** Bars move by less than a pixel in this time. */
const step = 30_000;
const coarseNow = computed(() => Math.ceil(now.value / step) * step);

export function Lanes({ lanes, length, withCluster }: { lanes: Lane[]; length: number; withCluster: boolean }) {
  const rows = useSteadyRows(lanes, ({ latest }) => `lane ${latest.id}`, ({ latest }) => latest.clearedAt ?? latest.since);
  // A row is made anew when it moves, so it cannot remember this itself.
  const [unfolded, setUnfolded] = useState<string>();
  return (
    <ul class="lanes">
      {rows.map(({ id, key, item: lane, item: { latest, bars }, left }) => {
        const count = bars.reduce((total, bar) => total + bar.count, 0);
        return (
          <li class="lane" key={key} data-row={id} data-left={left || undefined}>
            <div><ObjectName of={latest.subject} href={incidentLink(latest)} cluster={latest.cluster} withCluster={withCluster} /></div>
            <div class="course">
              <Track lane={lane} length={length} />
              <small class="told" data-tone={latest.clearedAt || isStale(latest) || latest.muted ? "None" : latest.severity}>
                <Icon tone={latest.severity} /><SteadyText text={`${severityNames[latest.severity]}: ${latest.message || latest.reason || latest.status}`} />
              </small>
              {count > 1 && (
                <button type="button" class="unfold" aria-expanded={unfolded === id} onClick={() => setUnfolded(unfolded === id ? undefined : id)}>
                  {plural(count, "occurrence")}
                </button>
              )}
              {count > 1 && unfolded === id && <Occurrences {...lane} />}
            </div>
            <div class="state"><State {...latest} /></div>
          </li>
        );
      })}
    </ul>
  );
}

const isStale = ({ stale, clearedAt }: Incident) => stale && !clearedAt;

function State(incident: Incident) {
  const { since, clearedAt, endReason, muted } = incident;
  if (isStale(incident)) return <><Flags of={{ stale: true }} /><small>open when last seen</small></>;
  if (!clearedAt) return <>{muted ? "Muted" : "Open"}<small>for <Elapsed since={since} /></small></>;
  const { word, meaning } = endings[endReason ?? "Recovered"];
  const recovered = !endReason || endReason === "Recovered" || endReason === "Deleted";
  return <><span title={meaning}>{endReason ? word : "Ended"}</span><small><Elapsed since={clearedAt} /> ago, {recovered ? `after ${lasted(incident)}` : "not resolved"}</small></>;
}

const linkTo = (latest: Incident, { at, clearedAt }: Bar) => incidentLink(latest, clearedAt && at);

/** How long a bar lasted, and how it ended. */
function outcome(latest: Incident, bar: Bar): string {
  if (!bar.clearedAt) return isStale(latest) ? "Open when last seen" : "Open";
  const word = bar.endReason ? endings[bar.endReason].word : "Ended";
  return bar.count > 1 ? `${plural(bar.count, "time")} in ${lasted(bar)}` : `${word} after ${lasted(bar)}`;
}

/** Bars are too thin for a finger and too many for the Tab key, which both use the list of occurrences. */
function Track({ lane: { latest, bars }, length }: { lane: Lane; length: number }) {
  const ago = (time: string | undefined) => (time ? Math.min(Math.max((coarseNow.value - Date.parse(time)) / length, 0), 1) * 100 : 0);
  return (
    <div class="track" aria-hidden="true">
      {bars.map((bar) => {
        const stale = !bar.clearedAt && latest.stale;
        return (
          <a key={bar.at} class={stale ? "bar stale" : "bar"} tabIndex={-1} href={linkTo(latest, bar)} data-severity={bar.severity} data-tone={stale || bar.muted ? "None" : bar.severity}
            onPointerEnter={({ currentTarget }) => (currentTarget.title = `${severityNames[bar.severity]}, from ${moment(bar.since)}. ${outcome(latest, bar)}`)}
            style={{ right: `min(${ago(bar.clearedAt)}%, 100% - 4px)`, width: `${ago(bar.since) - ago(bar.clearedAt)}%` }} />
        );
      })}
    </div>
  );
}

function Occurrences({ latest, bars }: Lane) {
  return (
    <ul class="earlier">
      {bars.map((bar) => (
        <li key={bar.at}>
          <a href={linkTo(latest, bar)}>
            <SeverityBadge severity={bar.severity} faded={bar.muted || (!bar.clearedAt && latest.stale)} />
            <time dateTime={bar.since}>{moment(bar.since)}</time>
            <small>{[outcome(latest, bar), bar.reason, bar.muted && "muted"].filter(Boolean).join(" · ")}</small>
          </a>
        </li>
      ))}
    </ul>
  );
}
