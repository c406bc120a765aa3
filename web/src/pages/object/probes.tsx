import type { Probe, Status } from "../../types";
import { Badge, Card, Elapsed, Table } from "../../widgets";

/** Worst first. */
const probeLooks: Record<Probe["state"], [Status, string]> = {
  failing: ["Degraded", "Failing"],
  pending: ["Progressing", "Pending"],
  waiting: ["Suspended", "Waiting"],
  skipped: ["", "Skipped"],
  passing: ["Healthy", "Passing"],
};

export function Probes({ probes }: { probes: Probe[] }) {
  const rank = ({ state }: Probe) => Object.keys(probeLooks).indexOf(state);
  return (
    <Card title="Probes">
      <Table kind="probes" headings={["State", "Probe", "Target", "Last error", "Latency"]}>
        {probes.toSorted((a, b) => rank(a) - rank(b)).map((probe) => (
          <tr key={`${probe.pod} ${probe.role} ${probe.source} ${probe.state}`}>
            <td><Badge status={probeLooks[probe.state][0]}>{probeLooks[probe.state][1]}</Badge></td>
            <td>{probe.role}, {probe.handler}<small>from {probe.source}</small></td>
            <td>{probe.pod}<small>{probe.target}</small></td>
            {probe.state === "passing" ? <td class="muted">{probe.lastError && `Earlier: ${probe.lastError}`}</td> : <td>{probe.lastError}</td>}
            <td>{probe.lastRun ? <>{probe.latencyMs.toFixed(1)} ms<small><Elapsed since={probe.lastRun} /> ago</small></> : "–"}</td>
          </tr>
        ))}
      </Table>
    </Card>
  );
}
