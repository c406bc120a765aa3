import { pollInterval } from "../../data";
import { filters, isFiltered, refined } from "../../filters";
import { plural } from "../../format";
import { HeldRows, useHeld } from "../../held";
import type { Paging } from "../../pager";
import { amended, query } from "../../route";
import type { Timeline as Answer } from "../../types";
import { Loading } from "../../widgets";
import { Lanes } from "./lanes";
import { askedSeverities, isChosen, shownSeverities, showsJustUrgent } from "./severity";

const hour = 3_600_000;
const paging: Paging = { parameter: "timelinePage", size: 30 };

const day = { since: "24h", label: "24 hours", length: 24 * hour, ticks: ["24h ago", "18h", "12h", "6h"] };
const week = { since: "7d", label: "7 days", length: 7 * 24 * hour, ticks: ["7d ago", "6d", "5d", "4d", "3d", "2d", "1d"] };

/** A long history is too costly to read at each change of a verdict. It is read when `about`, what the list above has, changes. */
export function Timeline({ withCluster, about }: { withCluster: boolean; about: string }) {
  const span = query.value.get("since") === week.since ? week : day;
  const parameters = { ...filters(), severity: askedSeverities(), since: span.since };
  const held = useHeld<Answer>({ name: "timeline", parameters, paging, id: ({ latest }) => latest.id }, { every: pollInterval, about });
  const { data: list, busy, source } = held;
  const sought = [isFiltered() && "matching", (!showsJustUrgent() || list?.counts.info) && shownSeverities().join(" or ")].filter(Boolean).join(" ");
  return (
    <section class="card flush" id="timeline" style={{ "--ticks": span.ticks.length }}>
      <header>
        <h2>Timeline</h2>
        {list && list.counts.info > 0 && !isChosen("info") && (
          <a class="mention muted" href={refined({ severity: "info" })}>Show {plural(list.counts.info, "info incident")}</a>
        )}
        <nav class="switch" aria-label="Length of the timeline">
          {[day, week].map((each) => (
            <a href={amended({ since: each === day ? "" : each.since, timelinePage: "" })} aria-current={each === span ? "true" : undefined}>{each.label}</a>
          ))}
        </nav>
      </header>
      {!list || (busy && list.total === 0) ? <Loading /> : (
        <HeldRows held={held}>
          {list.length === 0 ? (
            <p class="quiet">Vitals knows of no {sought} incident in the last {span.label}.</p>
          ) : (
            <div class="lane ticks" aria-hidden="true"><div class="track">{span.ticks.map((tick) => <span>{tick}</span>)}<span>now</span></div></div>
          )}
          <Lanes key={source} lanes={list.items} length={span.length} withCluster={withCluster} />
        </HeldRows>
      )}
    </section>
  );
}
