-- Source: CloudNativePG's backup phases (api/v1/backup_types.go).
local vitals = require("vitals")

local phase = vitals.get(obj, "status", "phase")
-- A backup whose Cluster does not exist stays pending, and only an Event says why.
local warning = phase == "pending" and vitals.warnings()[1]
if warning and warning.reason == "FindingCluster" then
  return vitals.failing(warning, warning.first)
end

local verdicts = {
  started = vitals.expected,
  running = vitals.expected,
  finalizing = vitals.expected,
  completed = vitals.healthy,
  failed = vitals.degraded,
  walArchivingFailing = vitals.degraded,
  ["invalid backup definition"] = vitals.degraded,
}
local health = phase and (verdicts[phase] or vitals.progressing)(vitals.join(phase, obj.status.error)) or vitals.waiting()
if phase == "pending" or phase == "walArchivingFailing" or phase == "failed" then
  local cluster = { group = "postgresql.cnpg.io", kind = "Cluster", name = vitals.get(obj, "spec", "cluster", "name") }
  -- A Cluster repeats the error of its last backup, and that is the same trouble.
  if phase ~= "failed" or vitals.get(vitals.verdict(cluster), "reason") == "LastBackupFailed" then
    health.cause = cluster
  end
end
return health
