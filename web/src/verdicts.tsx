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

const isCulprit = (ref: Ref) => ref.group === "vitals.dev" && !isCluster(ref);

const isUnwatched = ({ group, kind }: Ref) => group === "" && ["ConfigMap", "LimitRange", "ResourceQuota", "Secret"].includes(kind);

/** Only what has a verdict has a page. Pass the verdict if it is at hand, since a user's rule may judge a kind that is otherwise unwatched. */
export const hasPage = (of: Ref | Verdict) => "status" in of || !(isCulprit(of) || isUnwatched(of));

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

/** Names an object within a sentence about another, whose namespace goes without saying. It is a link if the object has a page. */
export function Mention({ of, cluster, beside }: Named & { beside: Ref }) {
  const name = <>{of.kind} {of.namespace && of.namespace !== beside.namespace && `${of.namespace}/`}{of.name}</>;
  return hasPage(of) ? <a class="mention" href={objectLink(of, cluster)}>{name}</a> : name;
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
