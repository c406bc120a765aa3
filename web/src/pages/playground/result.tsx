import { explain, Refusal } from "../../api";
import { useRules } from "../../data";
import { groupKind, sourceOf } from "../../format";
import type { DryRunResult, Rule } from "../../types";
import { Badge } from "../../widgets";
import type { Run } from "./run";

export interface Mistake {
  editor: "object" | "script";
  line: number;
}

/** Where in the editors a run went wrong. A line of the rule in force is in neither. */
export function mistakeOf({ input, answer, error }: Run): Mistake | undefined {
  if (error instanceof Refusal && error.line) return { editor: "object", line: error.line };
  return answer?.errorLine && !(answer.otherKind && answer.scriptRan) && input.script.trim() ? { editor: "script", line: answer.errorLine } : undefined;
}

interface Props {
  run: Run;
  /** What was run is no longer what the editors hold. */
  outOfDate: boolean;
  onShow(): void;
}

export function Result({ run, outOfDate, onShow }: Props) {
  const { answer, error } = run;
  const rules = useRules(Infinity).data?.items ?? []; // read afresh for each run, which mounts this anew
  if (answer?.otherKind && answer.scriptRan && !outOfDate) return <OtherKind kind={groupKind(answer)} ruleKey={run.input.key} />;
  const mistake = !outOfDate && mistakeOf(run);
  const message = answer ? (answer.error ?? answer.message) : explain(error).replace(/^Object: (.)/, (_, first: string) => first.toUpperCase());
  return (
    <div class={outOfDate ? "outcome out-of-date" : "outcome"} data-tone={outOfDate ? "None" : answer ? answer.status || "None" : "Missing"}>
      <div class="lead">
        <Badge status={answer?.status ?? "Missing"}>{answer ? undefined : "Not assessed"}</Badge>
        {outOfDate && <span class="flag">out of date</span>}
        <span class="muted">{outOfDate ? "Assess again." : answer && credit(answer, run.input.script.trim() !== "", rules)}</span>
        {mistake && <button type="button" class="link" onClick={onShow}>Go to line {mistake.line} of the {mistake.editor}</button>}
      </div>
      {answer?.error && !answer.rule && <p class="message">{answer.message}</p>}
      {message && <p class={answer && !answer.error ? "message" : "message error"} tabIndex={0}>{message}</p>}
    </div>
  );
}

/** Stands in for a result until there is an object to run the script on. */
export const BrokenRule = ({ error }: { error: string }) => (
  <div class="outcome" data-tone="Degraded">
    <div class="lead"><Badge status="Degraded">Broken rule</Badge></div>
    <p class="message error" tabIndex={0}>{error}</p>
  </div>
);

/** What a rule makes of an object that it never gets says nothing of the rule. */
const OtherKind = ({ kind, ruleKey }: { kind: string; ruleKey: string | undefined }) => (
  <div class="outcome" data-tone="None">
    <div class="lead"><Badge status="">Another kind</Badge></div>
    <p class="message">This rule is for {ruleKey}, and the object's kind is {kind}. Paste one that the rule is for.</p>
  </div>
);

/** Says what gave the verdict. */
function credit({ rule, reason, error, scriptRan, status }: DryRunResult, hasScript: boolean, rules: Rule[]): string {
  if (!rule || (reason === "Terminating" && !scriptRan)) return "No script ran: an object that is being deleted is Progressing under any.";
  if (reason === "InvalidProbes") return "The object's probes annotation decided, whatever a rule says.";
  if (!hasScript) {
    const broken = rules.some(({ lastGood, shadowed, ref, key }) => lastGood && !shadowed && ref === rule.ref && key === rule.key);
    return `From ${broken ? "the last good version of " : ""}the rule in force: ${sourceOf(rule)}${rule.key && `, ${rule.key}`}`;
  }
  if (!scriptRan) return "Your script did not run, since it does not compile.";
  return error ? "Your script failed." : status ? "From your script" : "Your script returned nothing.";
}
