import { useMutation } from "@tanstack/preact-query";
import { useEffect, useRef } from "preact/hooks";
import { explain, post } from "../api";
import { sourceOf } from "../format";
import type { Verdict } from "../types";
import { Badge, Card, Notice } from "../widgets";

const sampleObject = `apiVersion: example.com/v1
kind: Database
metadata:
  name: orders
status:
  conditions:
    - type: Ready
      status: "False"
      message: The disk is full
`;

const sampleScript = `local vitals = require("vitals")

local ready = vitals.condition(obj, "Ready")
if ready == nil then
  return vitals.progressing("Waiting for a status")
elseif ready.status == "True" then
  return vitals.healthy(ready)
end
return vitals.degraded(ready)
`;

/** What was typed outlives a visit to another page. */
const draft = { object: sampleObject, script: sampleScript };

export function Playground({ script }: { script: string | undefined }) {
  const form = useRef<HTMLFormElement>(null);
  const run = useMutation({ mutationFn: () => post<Verdict>("assess", draft), networkMode: "always" });
  useEffect(() => {
    if (!script || !form.current) return;
    form.current["script"].value = draft.script = script;
    form.current.scrollIntoView({ block: "center" });
  }, [script]);
  const editor = (name: keyof typeof draft) => (
    <textarea name={name} rows={13} wrap="off" spellcheck={false} autocapitalize="off" value={draft[name]} onInput={(event) => (draft[name] = event.currentTarget.value)} />
  );
  const submit = (event: Event) => {
    event.preventDefault();
    run.mutate();
  };
  return (
    <Card title="Playground">
      <form class="playground" ref={form} onSubmit={submit} onKeyDown={(event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && submit(event)}>
        <label><span>Object <span class="muted">in YAML or JSON</span></span>{editor("object")}</label>
        <label><span>Script <span class="muted">in Lua; leave it empty for the rule in force</span></span>{editor("script")}</label>
        <div class="lead">
          <button class="primary" aria-keyshortcuts="Control+Enter">Assess</button>
          <span class="muted">Ctrl+Enter. Nothing is saved.</span>
        </div>
        <div class="result" role="status">
          {run.isPending && <p class="muted">Running…</p>}
          {run.error && <Notice tone="Missing" title="It was not assessed.">{explain(run.error)}</Notice>}
          {run.data && <Result {...run.data} />}
        </div>
      </form>
    </Card>
  );
}

function Result({ status, message, rule }: Verdict) {
  return (
    <div class="card verdict" data-tone={status || "None"}>
      <div class="lead"><Badge status={status} />{rule && <span class="muted">{sourceOf(rule)}{rule.source !== "request" && ` ${rule.key}`}</span>}</div>
      {message && <p class="message">{message}</p>}
    </div>
  );
}
