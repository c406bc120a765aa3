-- Source: CloudNativePG's controller for schedules (internal/controller/scheduledbackup_controller.go).
local vitals = require("vitals")

local function operator()
  return { group = "apps", kind = "Deployment", namespace = "cnpg-system", name = "cnpg-controller-manager" }
end

local status = obj.status or {}
if vitals.get(obj, "spec", "suspend") == true then
  return vitals.suspended("The schedule is suspended")
elseif (status.error or "") ~= "" then
  return vitals.degraded(status.error)
elseif vitals.passed(status.nextScheduleTime, 3600) then
  local health = vitals.degraded({ reason = "BackupOverdue", message = "the backup due at " .. status.nextScheduleTime .. " has not started" })
  -- A cold snapshot waits for a healthy Cluster, and only an Event says so.
  if vitals.warning("ClusterNotHealthy") then
    return vitals.because(health, { group = "postgresql.cnpg.io", kind = "Cluster", name = vitals.get(obj, "spec", "cluster", "name") })
  end
  health.unanswered = true
  return vitals.because(health, operator())
elseif not (status.lastCheckTime or status.nextScheduleTime) then
  return vitals.because(vitals.waiting(), operator())
end

-- There is no nextScheduleTime before the first backup. The schedule's first field is the second.
local schedule = (vitals.get(obj, "spec", "schedule") or ""):gsub("^[^@ ]+ ", "")
local overdue = vitals.overdue(status.lastCheckTime, schedule)
return overdue and vitals.because(overdue, operator()) or vitals.healthy("Scheduled")
