// Objects and their verdicts, as lists show them.

import { labelOf } from "./clusters";
import { refPath } from "./format";
import { objectLink } from "./route";
import { SteadyText, useSteadyRows } from "./steady";
import type { Ref, Verdict } from "./types";
import { Badge, Elapsed, Flags, MuteNote, Table } from "./widgets";

/** Rows hold only the start of a long message. The object's page has all of it. */
const reasonLength = 600;

export const isCluster = ({ group, kind }: Ref) => group === "vitals.dev" && kind === "Cluster";

/** It is false of the subjects that have no verdict: a culprit, or a quota. */
export const hasPage = (ref: Ref) => isCluster(ref) || (ref.group !== "vitals.dev" && !(ref.group === "" && ref.kind === "ResourceQuota"));

interface Named {
  of: Ref;
  cluster: string | undefined;
}

/** An object's name as a link, over where it is. */
export function ObjectName({ of, cluster, href = objectLink(of, cluster), withCluster }: Named & { href?: string; withCluster?: boolean | undefined }) {
  return (
    <>
      <a class="name" href={href}>{of.name || labelOf(cluster)}</a>
      <small title={of.group}>{of.kind}{of.namespace && ` in ${of.namespace}`}{withCluster && !isCluster(of) && ` · ${labelOf(cluster)}`}</small>
    </>
  );
}

/** A link to an object within a sentence about another, whose namespace goes without saying. */
export function Mention({ of, cluster, beside }: Named & { beside: Ref }) {
  return <a class="mention" href={objectLink(of, cluster)}>{of.kind} {of.namespace && of.namespace !== beside.namespace && `${of.namespace}/`}{of.name}</a>;
}

export const Reason = ({ text }: { text: string }) => <div class="reason"><SteadyText text={text.slice(0, reasonLength)} /></div>;

/** Stands for the status of a row that stays only because it is in use, or the order is held. */
export const Left = () => <Badge status="">Left this list</Badge>;

export const rowId = (verdict: Verdict) => `${verdict.cluster} ${refPath(verdict)}`;

export function VerdictTable({ verdicts, withCluster }: { verdicts: Verdict[]; withCluster?: boolean }) {
  const rows = useSteadyRows(verdicts, rowId, ({ status }) => status);
  return (
    <Table kind="verdicts" headings={["Status", "Object", "Reason", "For"]}>
      {rows.map(({ id, key, item: verdict, left }) => (
        <tr key={key} data-row={id} data-left={left || undefined}>
          <td>{left ? <Left /> : <><Badge status={verdict.status} /><Flags of={verdict} /></>}</td>
          <td><ObjectName of={verdict} cluster={verdict.cluster} withCluster={withCluster} /></td>
          <td><Reason text={verdict.message} /><MuteNote of={verdict} /></td>
          <td><Elapsed since={left ? undefined : verdict.since} /></td>
        </tr>
      ))}
    </Table>
  );
}
