import type { Counts, Severity, SeverityCounts, StatusName } from "./types";

/** The statuses that need attention, and the others, worst first. */
export const troubled = ["Unknown", "Degraded", "Missing", "Progressing"] as const;
export const statuses: readonly StatusName[] = [...troubled, "Suspended", "Healthy", "None"];

export const isTroubled = (status: string) => troubled.some((each) => each === status);

export const sum = (counts: Counts, names: readonly StatusName[] = statuses) => names.reduce((total, name) => total + (counts[name] ?? 0), 0);

/** The severities that need a person, and all of them, worst first. */
export const urgent = ["critical", "warning"] as const;
export const severities: readonly Severity[] = [...urgent, "info"];

export const sumOf = (counts: SeverityCounts, names = severities) => names.reduce((total, name) => total + counts[name], 0);
