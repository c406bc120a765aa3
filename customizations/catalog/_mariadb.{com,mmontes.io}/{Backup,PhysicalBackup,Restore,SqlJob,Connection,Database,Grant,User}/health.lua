-- What runs against a server, or is made in one.
-- Source: the conditions of mariadb-operator (pkg/condition). Several states share a reason, so the message has to tell.
local vitals = require("vitals")

if obj.kind == "Connection" then
  vitals.makes({ kind = "Secret", name = vitals.get(obj, "spec", "secretName") or vitals.get(obj, "metadata", "name") })
end

local condition = vitals.condition(obj, "Complete") or vitals.condition(obj, "Ready")
if vitals.get(obj, "spec", "schedule", "suspend") == true then
  return vitals.suspended("The schedule is suspended")
elseif not condition then
  return vitals.waiting()
end

-- Until one run has succeeded, the operator says "Scheduled" however many fail.
local cronJob = vitals.owned("batch/CronJob")[1]
if cronJob and cronJob.status == "Degraded" then
  return vitals.degraded("Its CronJob is failing")
end

local reason, message = condition.reason or "", condition.message or ""
if reason == "JobFailed" or reason == "SnapshotFailed" or reason == "CronJobScheduled" and message == "Failed" then
  return vitals.degraded({ reason = "JobFailed", message = "The last run failed" })
elseif condition.status == "True" or message == "Scheduled" then
  return vitals.overdue(obj.status.lastScheduleCheckTime, vitals.get(obj, "spec", "schedule", "cron"))
    or vitals.healthy(message ~= "" and message or condition)
elseif message == "Suspended" then
  return vitals.suspended(condition)
elseif message == "Running" then
  return vitals.expected(message)
elseif message:find("^[%a ]+ not ready$") or message:find("^%a+ not healthy$") or message:find("Backup not complete") then
  -- The operator calls this a failure. If it is one, the server or the backup says so.
  return vitals.expected(message)
elseif message:find("dial tcp") then
  local ref = vitals.get(obj, "spec", "mariaDbRef") or {}
  local server = { apiVersion = obj.apiVersion, kind = ref.kind or "MariaDB", namespace = ref.namespace, name = ref.name }
  return vitals.because(vitals.failing(condition), server)
elseif message == "MariaDB not found" then
  return vitals.failing(vitals.join(message, vitals.get(obj, "spec", "mariaDbRef", "name")), condition)
end
return (reason:find("Failed$") or condition.type == "Ready") and vitals.failing(condition) or vitals.progressing(condition)
