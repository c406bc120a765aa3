// Which cluster the page is about, and the way to another.

import { isBroken, isChosenCluster, useClusters } from "./data";
import { Picker, refined, type Choice } from "./filters";
import { number, plural } from "./format";
import { chosenClusters, isObjectPage, link, ownCluster, path } from "./route";
import { severities, sum, sumOf, troubled } from "./statuses";
import { useSteadyRows } from "./steady";
import type { Cluster, Severity, Status } from "./types";
import { Badge, SeverityBadge } from "./widgets";

/** Only Vitals' own cluster can have no name. Where the page came from is then the best that is known. */
export const labelOf = (name: string | undefined) => name || location.host;

const valueOf = ({ name }: Cluster) => name || ownCluster;

/** Whether a list that spans the chosen clusters must say which each row is in. */
export const useSeveralClusters = () => useClusters().length > 1 && chosenClusters.value.length !== 1;

export function ClusterName() {
  const clusters = useClusters();
  const [own] = clusters;
  if (!own) return null;
  const names = chosenClusters.value.map((name) => (name === ownCluster ? valueOf(own) : name));
  if (clusters.length === 1 && names.every((name) => name === valueOf(own))) {
    return <span class="cluster" title={own.name ? `The cluster ${own.name}` : "Give the cluster a name with --cluster-name"}>{labelOf(own.name)}</span>;
  }
  const isObject = isObjectPage.value;
  const aboutOne = isObject || path.value.startsWith("/rules");
  const choices = clusters.map((cluster): Choice => [valueOf(cluster), labelOf(cluster.name)]);
  const chosen = aboutOne ? (names[0] ?? valueOf(own)) : names.join();
  // Another cluster has other objects and namespaces.
  const linkTo = (cluster: string) => (isObject ? link("", { cluster }) : refined({ cluster, namespace: "" }));
  return (
    <span class="cluster">
      <Picker name="cluster" label="Cluster" chosen={[chosen, names.join(", ")]} linkTo={linkTo}
        choices={aboutOne && !isObject ? choices : [["", "All clusters"], ...choices]} />
    </span>
  );
}

const faults: Record<string, string> = {
  Unreachable: "Unreachable",
  Slow: "Not answering",
  Unauthorized: "Credentials refused",
  PluginFailed: "No credentials",
  InvalidKubeconfig: "Bad kubeconfig",
};

/** Why the cluster's counts are not the whole truth, if they are not. Purple is kept for one that cannot be read. */
function obstacleOf({ state, reason = "", access, incomplete }: Cluster): [Status, string] | undefined {
  if (access === "none") return ["", "No access"];
  if (state === "syncing") return ["Progressing", "Still reading"];
  if (state !== "ok") return ["Unknown", faults[reason] ?? "Cannot be read"];
  return incomplete ? ["Missing", "Read only in part"] : undefined;
}

/** Worst first. A tile is green only if nothing at all is known against its cluster, muted or not. */
const tones = ["critical", "warning", "Missing", "Progressing", "Suspended", "info", "Healthy", "None"] as const;

function toneOf(cluster: Cluster): (typeof tones)[number] {
  const { access, incidents, mutedIncidents, state, incomplete, counts, total } = cluster;
  if (access === "none") return "None";
  // A team does not see the incident of a cluster that cannot be read.
  if (incidents.critical > 0 || isBroken(cluster)) return "critical";
  if (incidents.warning > 0) return "warning";
  if (state === "syncing") return "Progressing";
  if (incomplete) return "Missing";
  if (mutedIncidents > 0) return "Suspended";
  if (incidents.info > 0) return "info";
  if (sum(counts, troubled) > 0) return "Progressing";
  return total > 0 ? "Healthy" : "None";
}

const rankOf = (cluster: Cluster) => tones.indexOf(toneOf(cluster));

const worstFirst = (a: Cluster, b: Cluster) => rankOf(a) - rankOf(b) || b.incidents.critical - a.incidents.critical || b.incidents.warning - a.incidents.warning;

/** `only` leaves out the clusters that are known to have no incident of those severities. */
export function ClusterTiles({ only }: { only: Severity[] | undefined }) {
  const clusters = useClusters();
  const shown = clusters.filter((cluster) => !only || sumOf(cluster.incidents, only) > 0 || isChosenCluster(cluster) || obstacleOf(cluster));
  const tiles = useSteadyRows(shown.sort(worstFirst), ({ name }) => `cluster ${name}`, (cluster) => [rankOf(cluster), cluster.incidents.critical, cluster.incidents.warning].join());
  if (clusters.length < 2 || tiles.length === 0) return null;
  return (
    <nav class="tiles clusters" aria-label="Filter by cluster">
      {tiles.map(({ id, key, item: cluster }) => {
        const current = isChosenCluster(cluster);
        return (
          <a key={key} data-row={id} data-tone={toneOf(cluster)} href={refined({ cluster: current ? "" : valueOf(cluster), namespace: "" })} title={cluster.cause} aria-current={current ? "true" : undefined}>
            <strong>{labelOf(cluster.name)}</strong><TileWords {...cluster} />
          </a>
        );
      })}
    </nav>
  );
}

function TileWords(cluster: Cluster) {
  const { incidents, mutedIncidents, counts, total } = cluster;
  const obstacle = obstacleOf(cluster);
  const unwell = sum(counts, troubled);
  const isQuiet = !obstacle && sumOf(incidents) + mutedIncidents === 0;
  return (
    <div class="badges">
      {obstacle && <Badge status={obstacle[0]}>{obstacle[1]}</Badge>}
      {severities.map((severity) => incidents[severity] > 0 && <SeverityBadge severity={severity}>{number(incidents[severity])} {severity}</SeverityBadge>)}
      {mutedIncidents > 0 && <Badge status="Suspended">{number(mutedIncidents)} muted</Badge>}
      {isQuiet && (unwell > 0 ? <Badge status="Progressing">{number(unwell)} of {number(total)} not healthy</Badge>
        : total > 0 ? <Badge status="Healthy">{plural(total, "object")}, all well</Badge> : <Badge status="">No objects</Badge>)}
    </div>
  );
}
