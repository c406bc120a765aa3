import { computed } from "@preact/signals";
import { useState } from "preact/hooks";
import { now } from "./clock";
import { useClusters } from "./data";
import { kubectl } from "./kubectl";
import type { Ref, Verdict } from "./types";
import { Card, Snippet } from "./widgets";

const hour = 3_600_000;
const lengths = { "1 hour": hour, "4 hours": 4 * hour, "1 day": 24 * hour, "7 days": 7 * 24 * hour };

/** The line holds still for long enough to be copied. */
const step = hour / 12;
const muteStart = computed(() => Math.ceil(now.value / step) * step);

/** `named` is for a page that is about another object. */
export function Muting({ of, named }: { of: Ref & Pick<Verdict, "cluster" | "mutedUntil">; named?: boolean }) {
  const [length, setLength] = useState(hour);
  const context = useClusters().length > 1 ? of.cluster : undefined;
  const annotate = (...rest: string[]) => <Snippet text={kubectl("annotate", of, context, ...rest)} />;
  const until = new Date(muteStart.value + length).toISOString().replace(".000", "");
  return (
    <Card title="Muting">
      <h3>
        Mute {named ? `${of.kind} ${of.name}` : "it"} for{" "}
        <select name="muteFor" aria-label="Length of the mute" value={length} onInput={(event) => setLength(Number(event.currentTarget.value))}>
          {Object.entries(lengths).map(([label, value]) => <option value={value}>{label}</option>)}
        </select>
      </h3>
      {annotate("--overwrite", `vitals.dev/mute-until=${until}`, "vitals.dev/mute-reason=Being looked at")}
      {of.mutedUntil && <><h3>End its mute, unless that comes from its Namespace or its cause</h3>{annotate("vitals.dev/mute-until-", "vitals.dev/mute-reason-")}</>}
    </Card>
  );
}
