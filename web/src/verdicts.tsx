import { objectPath } from "./format";
import { objectLink } from "./route";
import type { Verdict } from "./types";
import { Badge, Elapsed, Flags, MuteNote, Table } from "./widgets";

/** Rows hold only the start of a long message. The object's page has all of it. */
const reasonLength = 400;

export function VerdictTable({ verdicts }: { verdicts: Verdict[] }) {
  return (
    <Table kind="verdicts" headings={["Status", "Object", "Reason", "For"]}>
      {verdicts.map((verdict) => (
        <tr key={objectPath(verdict)}>
          <td><Badge status={verdict.status} /><Flags of={verdict} /></td>
          <td>
            <a class="name" href={objectLink(verdict, verdict.cluster)}>{verdict.name}</a>
            <small title={verdict.group}>{verdict.kind}{verdict.namespace ? ` in ${verdict.namespace}` : ", cluster-scoped"}</small>
          </td>
          <td><div class="reason">{verdict.message.slice(0, reasonLength)}</div><MuteNote of={verdict} /></td>
          <td><Elapsed since={verdict.since} /></td>
        </tr>
      ))}
    </Table>
  );
}
