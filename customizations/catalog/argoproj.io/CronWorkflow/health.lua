-- Source: Argo Workflows' cron controller (workflow/cron). Its conditions report only errors, and not those of its runs.
local vitals = require("vitals")

local spec, status = obj.spec or {}, obj.status or {}
local failure = vitals.condition(obj, "SpecError", "True") or vitals.condition(obj, "SubmissionError", "True")
if failure then
  return vitals.degraded(failure)
elseif spec.suspend == true then
  return vitals.suspended("The schedule is suspended")
elseif status.phase == "Stopped" then
  return vitals.suspended("The stop strategy has ended the schedule")
end

-- A run is rightly passed over by spec.when, or while one is active under Forbid.
if not spec.when and not (spec.concurrencyPolicy == "Forbid" and #(status.active or {}) > 0) then
  local zone = (spec.timezone or "") ~= "" and "CRON_TZ=" .. spec.timezone .. " " or ""
  for _, schedule in ipairs(spec.schedules or { spec.schedule }) do
    local late = vitals.overdue(status.lastScheduledTime or vitals.get(obj, "metadata", "creationTimestamp"), zone .. schedule)
    if late then
      -- Only the controller's log tells of a spec that it will not schedule.
      late.message = "Runs that were due have not started. The controller is down, or its log names an invalid spec or a missing template"
      return vitals.because(late, { group = "apps", kind = "Deployment", namespace = "argo", name = "workflow-controller" })
    end
  end
end

local last, keepsSuccesses
for _, run in ipairs(vitals.owned("Workflow")) do
  keepsSuccesses = keepsSuccesses or run.status == "Healthy"
  if (run.status == "Healthy" or run.status == "Degraded") and (not last or (run.since or "") >= (last.since or "")) then
    last = run
  end
end
local neverSucceeded = (status.failed or 0) > 0 and status.succeeded == 0
-- A failed run may outlast the successes that followed it.
if last and last.status == "Degraded" and (keepsSuccesses or neverSucceeded or (last.since or "") >= (status.lastScheduledTime or "")) then
  return { status = "Degraded", reason = "RunFailed", message = vitals.join("The last run, " .. last.name, last.message), since = last.since }
elseif neverSucceeded and not last then
  return vitals.degraded({ reason = "RunFailed", message = "Every run has failed" })
end
return vitals.healthy("Scheduled")
