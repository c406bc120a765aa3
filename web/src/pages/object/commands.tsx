import { computed } from "@preact/signals";
import { useState } from "preact/hooks";
import { now } from "../../clock";
import { useClusters } from "../../data";
import { sameObject } from "../../format";
import { kubectl } from "../../kubectl";
import type { Context, Ref, Verdict } from "../../types";
import { Card, Snippet } from "../../widgets";

const hour = 3_600_000;
const lengths = { "1 hour": hour, "4 hours": 4 * hour, "1 day": 24 * hour, "7 days": 7 * 24 * hour };

/** The line holds still for long enough to be copied. */
const step = hour / 12;
const muteStart = computed(() => Math.ceil(now.value / step) * step);

const useKubeContext = (cluster: string | undefined) => (useClusters().length > 1 ? cluster : undefined);

/** The lines that suit any object. Those that depend on its trouble are in its diagnosis. */
export function Commands({ verdict, root }: { verdict: Verdict; root: Context | undefined }) {
  const context = useKubeContext(verdict.cluster);
  // A mute on a pod would go with the pod.
  const top = root ?? verdict;
  return (
    <Card title="With kubectl">
      {context && <p class="muted">This page's commands are for the cluster <strong>{context}</strong>, if your kubeconfig has a context of that name.</p>}
      <h3>Look closer</h3>
      <Snippet text={kubectl("describe", verdict, context)} />
      <MuteCommands of={top} named={!sameObject(top, verdict)} />
    </Card>
  );
}

export function MuteCommands({ of, named }: { of: Ref & Pick<Verdict, "cluster" | "mutedUntil">; named?: boolean }) {
  const [length, setLength] = useState(hour);
  const context = useKubeContext(of.cluster);
  const annotate = (...rest: string[]) => <Snippet text={kubectl("annotate", of, context, ...rest)} />;
  const until = new Date(muteStart.value + length).toISOString().replace(".000", "");
  return (
    <>
      <h3>
        Mute {named ? `${of.kind} ${of.name}` : "it"} for{" "}
        <select name="muteFor" aria-label="Length of the mute" value={length} onInput={(event) => setLength(Number(event.currentTarget.value))}>
          {Object.entries(lengths).map(([label, value]) => <option value={value}>{label}</option>)}
        </select>
      </h3>
      {annotate("--overwrite", `vitals.dev/mute-until=${until}`, "vitals.dev/mute-reason=Being looked at")}
      {of.mutedUntil && <><h3>End its mute, unless that comes from its Namespace or its cause</h3>{annotate("vitals.dev/mute-until-", "vitals.dev/mute-reason-")}</>}
    </>
  );
}
