import { duration, moment, plural } from "../../format";
import { incidentLink } from "../../route";
import { Rows } from "../../rows";
import type { EndReason, IncidentDetail, Occurrence, Status } from "../../types";
import { Reason } from "../../verdicts";
import { Badge, Card, Elapsed, SeverityFlag } from "../../widgets";

/** Only an end at which the trouble was gone is green. */
export const endings: Record<EndReason, { word: string; tone: Status; meaning?: string }> = {
  Recovered: { word: "Resolved", tone: "Healthy" },
  Deleted: { word: "Deleted", tone: "", meaning: "It ended when the object was deleted." },
  Merged: { word: "Merged", tone: "Missing", meaning: "It was still broken, and became part of another incident." },
  Split: { word: "Split", tone: "Missing", meaning: "What was still broken got an incident of its own." },
  NotWatched: { word: "No longer watched", tone: "Unknown", meaning: "Vitals stopped watching it, so it may still be broken." },
  ClusterRemoved: { word: "Cluster removed", tone: "Unknown", meaning: "Its cluster was taken out of Vitals, so it may still be broken." },
};

export const lasted = ({ since, clearedAt = since }: Pick<Occurrence, "since" | "clearedAt">) => duration(Date.parse(clearedAt) - Date.parse(since));

export function Occurrences({ incident: { id, cluster, since: shown, history } }: { incident: IncidentDetail }) {
  return (
    <Card title={`${plural(history.length, "occurrence")} in the last 7 days`}>
      <Rows kind="occurrences" headings={["Status", "From", "At its worst", "For"]} items={history} row={(each) => (
        <tr key={each.since} aria-current={each.since === shown ? "true" : undefined}>
          <td><Badge status={each.status} /><SeverityFlag severity={each.severity} /></td>
          <td>
            <a class="name" href={incidentLink({ id, cluster }, each.since)}>{moment(each.since)}</a>
            <small>{each.clearedAt ? endings[each.endReason ?? "Recovered"].word : "Open"}{each.since === shown && " · shown above"}</small>
          </td>
          <td><Reason text={each.message || each.reason} /></td>
          <td>{each.clearedAt ? lasted(each) : <Elapsed since={each.since} />}</td>
        </tr>
      )} />
    </Card>
  );
}
