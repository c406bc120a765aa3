import { number, sameObject } from "../../format";
import { incidentLink } from "../../route";
import { useSteadyRows } from "../../steady";
import type { Incident } from "../../types";
import { Left, Mention, ObjectName, Reason } from "../../verdicts";
import { Elapsed, Flags, MuteNote, SeverityBadge, Table } from "../../widgets";

const namedAffected = 3;

export function IncidentTable({ incidents, withCluster }: { incidents: Incident[]; withCluster: boolean }) {
  const rows = useSteadyRows(incidents, ({ id }) => id, ({ severity, since }) => severity + since);
  return (
    <Table kind="verdicts incidents" headings={["Severity", "Subject", "Cause", "For"]}>
      {rows.map(({ id, key, item: incident, left }) => (
        <tr key={key} data-row={id} data-left={left || undefined}>
          <td>{left ? <Left /> : <SeverityAndStatus {...incident} />}</td>
          <td><ObjectName of={incident.subject} href={incidentLink(incident)} cluster={incident.cluster} withCluster={withCluster} /></td>
          <td><Reason text={incident.message || incident.reason} /><Reach {...incident} /><MuteNote of={incident} /></td>
          <td><Elapsed since={left ? undefined : incident.since} /></td>
        </tr>
      ))}
    </Table>
  );
}

function SeverityAndStatus({ severity, status, muted, stale, flapping }: Incident) {
  return <><SeverityBadge severity={severity} faded={muted || stale} /><small class="status">{status === "Progressing" ? "Stuck" : status} <Flags of={{ stale, flapping }} /></small></>;
}

/** Where the trouble starts and what it affects, other than the subject. */
function Reach(incident: Incident) {
  const { cluster, subject, cause, affected, affectedTotal } = incident;
  const others = affected.filter((verdict) => !sameObject(verdict, subject));
  const named = others.slice(0, namedAffected);
  const more = affectedTotal - (affected.length - others.length) - named.length;
  return (
    <small class="reach">
      {!sameObject(cause, subject) && <span>In <Mention of={cause} cluster={cluster} beside={subject} /></span>}
      {named.length > 0 && (
        <span>
          Affects {named.map((verdict, i) => <>{i > 0 && ", "}<Mention of={verdict} cluster={cluster} beside={subject} /></>)}
          {more > 0 && <> and <a class="mention" href={incidentLink(incident)}>{number(more)} more</a></>}
        </span>
      )}
    </small>
  );
}
