import type { Counts, StatusName } from "./types";

/** The statuses that need attention, and the others, worst first. */
export const troubled = ["Unknown", "Degraded", "Missing", "Progressing"] as const;
export const statuses: readonly StatusName[] = [...troubled, "Suspended", "Healthy", "None"];

export const isTroubled = (status: string) => troubled.some((each) => each === status);

export const sum = (counts: Counts, names: readonly StatusName[] = statuses) => names.reduce((total, name) => total + (counts[name] ?? 0), 0);
