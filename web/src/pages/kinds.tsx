import { isBroken, useKinds } from "../data";
import { number, plural } from "../format";
import { link } from "../route";
import type { Kind, Status } from "../types";
import { Badge, Card, Empty, Heading, Loading, Snippet, Table } from "../widgets";

/** Worst first. */
const looks: Record<Kind["state"], [Status, string]> = {
  forbidden: ["Missing", "Forbidden"],
  failing: ["Degraded", "Failing"],
  syncing: ["Progressing", "Syncing"],
  ok: ["Healthy", "Watching"],
  omitted: ["", "Left out"],
};

export function KindsPage() {
  const kinds = useKinds().data?.items;
  if (!kinds) return <Loading />;
  const rank = ({ state }: Kind) => Object.keys(looks).indexOf(state);
  const sorted = kinds.toSorted((a, b) => rank(a) - rank(b) || a.kind.localeCompare(b.kind));
  const forbidden = sorted.filter(({ state }) => state === "forbidden");
  const broken = kinds.filter(isBroken).length;
  const omitted = kinds.filter(({ state }) => state === "omitted").length;
  return (
    <>
      <Heading title="Kinds">
        {number(kinds.length - broken - omitted)} watched{broken > 0 && `, ${broken} that cannot be listed`}{omitted > 0 && `, ${omitted} left out`}
      </Heading>
      {forbidden.length > 0 && <Remedy forbidden={forbidden} />}
      <section class="card flush">
        {kinds.length > 0 ? (
          <Table kind="kinds" headings={["Watch", "Kind", "Health", "Objects"]}>
            {sorted.map((kind) => (kind.state === "omitted" ? <OmittedRow {...kind} /> : <Row {...kind} />))}
          </Table>
        ) : (
          <Empty tone="None" title="No kinds are watched">
            Vitals may still be starting. If not, check its <code>--include</code> and <code>--exclude</code> flags.
          </Empty>
        )}
      </section>
    </>
  );
}

const State = ({ state }: Kind) => <Badge status={looks[state][0]}>{looks[state][1]}</Badge>;

const Origin = ({ group, version, namespace }: Kind) => <small>{[group, version].filter(Boolean).join("/")}{namespace && ` in ${namespace}`}</small>;

function Row(kind: Kind) {
  const href = (status: string) => link("resources", { status, cluster: kind.cluster, group: kind.group || "core", kind: kind.kind, namespace: kind.namespace });
  const statuses = ["Unknown", "Degraded", "Missing", "Progressing", "Suspended", "Healthy"] as const;
  // These two watches feed verdicts, and get none.
  const input = (kind.rules && "Rule ConfigMaps") || (kind.warnings && "Warning Events");
  return (
    <tr>
      <td><State {...kind} /></td>
      <td>{input ? <span class="name">{input}</span> : <a class="name" href={href("all")}>{kind.kind}</a>} <Origin {...kind} /></td>
      <td>
        {kind.cause && <div class="error">{kind.cause}</div>}
        <div class="counts">
          {statuses.filter((status) => kind.counts[status]).map((status) => (
            <a href={href(status)}><Badge status={status}>{number(kind.counts[status] ?? 0)} {status}</Badge></a>
          ))}
          {kind.counts.None !== undefined && <a href={href("None")}><Badge status="">{number(kind.counts.None)} with no health</Badge></a>}
        </div>
      </td>
      <td>{input ? "–" : number(kind.total)}</td>
    </tr>
  );
}

function OmittedRow(kind: Kind) {
  return (
    <tr>
      <td><State {...kind} /></td>
      <td><span class="name">{kind.kind}</span> <Origin {...kind} /></td>
      <td class="muted">{kind.cause}. To watch it, name it in <code>rbac.extraResources</code> or <code>--opt-in</code>.</td>
      <td>–</td>
    </tr>
  );
}

function Remedy({ forbidden }: { forbidden: Kind[] }) {
  const resources = new Map<string, Set<string>>();
  for (const { group, resource } of forbidden) resources.set(group, (resources.get(group) ?? new Set()).add(resource));
  const rules = [...resources].map(([group, names]) =>
    `- apiGroups: [${JSON.stringify(group)}]\n  resources: ${JSON.stringify([...names])}\n  verbs: [list, watch]`);
  return (
    <Card title={`Vitals may not list ${plural(forbidden.length, "kind")}`}>
      <p>To grant it every operator's kinds, run this as a cluster administrator. It notices by itself, with no restart.</p>
      <Snippet text="vitals rbac | kubectl apply -f -" />
      <details><summary>Or add just these rules to a role that is bound to its service account</summary><Snippet text={rules.join("\n")} /></details>
      <p class="muted">If a kind does not matter, leave it out with <code>--exclude</code>.</p>
    </Card>
  );
}
