import { useChosenClusters } from "../../data";
import { filters, isFiltered, refined, unfiltered } from "../../filters";
import { plural } from "../../format";
import { link } from "../../route";
import { sum, sumOf, troubled, urgent } from "../../statuses";
import type { IncidentList } from "../../types";
import { Empty, Unseen } from "../../widgets";
import { isChosen, shownSeverities, showsJustUrgent } from "./severity";

/**
 * Says why a list is empty, from that list's own answer. Another answer is of another moment,
 * and an incident that moved between the two would be in neither.
 */
export function Nothing({ list: { counts, mutedCounts, incomplete } }: { list: IncidentList }) {
  const clusters = useChosenClusters();
  if (clusters.every(({ access }) => access === "none")) return <Unseen />;

  const needed = sumOf(counts, urgent);
  const info = counts.info + mutedCounts.info;
  const toInfo = info > 0 && !isChosen("info") && <a href={refined({ severity: "info" })}>Show {plural(info, "info incident")}</a>;
  const doubt = incomplete && <>Some kinds are not being listed. <a href={link("kinds")}>See which</a>. </>;
  const muted = sumOf(mutedCounts, shownSeverities());
  if (!showsJustUrgent() && muted === 0) {
    const title = `No ${shownSeverities().join(" or ")} incident ${isFiltered() ? "matches" : "is open"}`;
    return <Empty tone="None" title={title}>{doubt}{needed > 0 && <a href={refined({ severity: "" })}>Show {plural(needed, "other incident")}</a>}</Empty>;
  }
  if (muted > 0) {
    const title = isFiltered() || !showsJustUrgent() ? "Only muted incidents match" : info > 0 ? "Nothing needs a person" : "Only muted incidents are open";
    return <Empty tone="Suspended" title={title}>{doubt}The muted ones are listed below. {toInfo}</Empty>;
  }
  if (isFiltered()) {
    return info > 0 ? <Empty tone="info" title="Only info incidents match">{doubt}{toInfo}</Empty> : (
      <Empty tone="None" title="No open incident matches">
        {doubt}<a href={link("resources", filters())}>Look among all objects</a>, or <a href={unfiltered()}>clear the filters</a>.
      </Empty>
    );
  }
  if (incomplete) return <Empty tone="Unknown" title="No trouble in what can be seen">{doubt}{toInfo}</Empty>;
  if (info > 0) return <Empty tone="info" title="Nothing needs a person">Nothing depends on what is broken. {toInfo}</Empty>;
  if (clusters.every(({ total }) => total === 0)) return <Unseen />;
  const unsettled = clusters.reduce((total, cluster) => total + sum(cluster.counts, troubled), 0);
  if (unsettled === 0) return <Empty tone="Healthy" title="All is well">Anything that breaks will appear here at once. <a href={link("resources")}>See all objects</a></Empty>;
  return (
    <Empty tone="Progressing" title="Nothing has failed">
      <a href={link("resources", { status: troubled.join(), topLevel: "true" })}>{plural(unsettled, "object")}</a> {unsettled === 1 ? "is" : "are"} not Healthy yet.
    </Empty>
  );
}
