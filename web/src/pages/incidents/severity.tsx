// The severities that the incidents page is about. The address chooses them, as it does in the API.

import { refined } from "../../filters";
import { number } from "../../format";
import { query } from "../../route";
import { severities, sumOf, urgent } from "../../statuses";
import type { Severity, SeverityCounts } from "../../types";
import { Icon, severityNames } from "../../widgets";

/** With none in the address, `info` is folded away. A word that is no severity is left for the server to refuse. */
export function askedSeverities(): readonly string[] {
  const named = query.value.getAll("severity").flatMap((names) => names.toLowerCase().split(",")).map((name) => name.trim()).filter(Boolean);
  return named.length > 0 ? named : urgent;
}

export const isChosen = (severity: Severity) => askedSeverities().includes(severity);

export const shownSeverities = () => severities.filter(isChosen);

export const showsJustUrgent = () => urgent.every(isChosen) && !isChosen("info");

export function SeverityFilter({ counts, busy }: { counts: SeverityCounts | undefined; busy: boolean }) {
  const count = (names: readonly Severity[]) => <strong aria-busy={busy}>{counts ? number(sumOf(counts, names)) : "–"}</strong>;
  return (
    <nav class="switch severities" aria-label="Filter by severity">
      <a href={refined({ severity: "" })} aria-current={showsJustUrgent() ? "true" : undefined}>Need a person {count(urgent)}</a>
      {severities.map((severity) => (
        <a href={refined({ severity })} data-tone={counts?.[severity] ? severity : "None"} aria-current={isChosen(severity) && !showsJustUrgent() ? "true" : undefined}>
          <Icon tone={severity} />{severityNames[severity]} {count([severity])}
        </a>
      ))}
    </nav>
  );
}
