-- Source: CommonStatus and ResourceLifecycleState in the API of Apache Flink's operator.
local vitals = require("vitals")

local status = obj.status or {}
local lifecycle, manager = status.lifecycleState, status.jobManagerDeploymentStatus
local job = vitals.get(status, "jobStatus", "state")
local restarting = job == "RESTARTING" or job == "FAILING"

-- The error is an exception, as JSON.
local cause = status.error ~= "" and status.error or nil
local message = cause and cause:match('"message":"(.-[^\\])"[,}]')
cause = message and message:gsub('\\(["\\])', "%1") or cause

-- A session job is neither submitted nor observed while its cluster is down.
local function awaitingCluster(health)
  return vitals.because(health, { group = "flink.apache.org", kind = "FlinkDeployment", name = vitals.get(obj, "spec", "deploymentName") })
end

if vitals.get(obj, "spec", "job", "state") == "suspended" and job ~= "RUNNING" then
  return vitals.suspended("The job is suspended")
elseif lifecycle == "ROLLED_BACK" or lifecycle == "ROLLING_BACK" then
  return vitals.degraded(vitals.join("The upgrade is rolled back", cause))
elseif lifecycle == "FAILED" or job == "FAILED" or manager == "ERROR" or cause and not restarting then
  return vitals.degraded(cause or manager == "ERROR" and "The JobManager has failed" or "The job has failed")
elseif not lifecycle and not manager and not job or vitals.stale(obj) then
  return awaitingCluster(vitals.waiting())
elseif lifecycle == "UPGRADING" or lifecycle == "SUSPENDED" then
  return awaitingCluster(vitals.progressing("The new spec is being deployed"))
elseif restarting or job == "CANCELED" then
  local milliseconds = tonumber(vitals.get(status, "jobStatus", "updateTime") or "")
  local changed = milliseconds and os.date("!%Y-%m-%dT%H:%M:%SZ", math.floor(milliseconds / 1000))
  return vitals.failing(vitals.join("The job is " .. job, cause), vitals.condition(obj, "Running", "False") or changed)
elseif job == "FINISHED" then
  return vitals.healthy("The job has finished")
elseif manager and manager ~= "READY" then
  return vitals.progressing("The JobManager is " .. manager)
elseif manager and not vitals.get(obj, "spec", "job") then
  return vitals.healthy("The session cluster is ready")
elseif job == "RUNNING" then
  return vitals.healthy("The job is running")
end
return awaitingCluster(vitals.progressing("The job is " .. (job or "not submitted yet")))
