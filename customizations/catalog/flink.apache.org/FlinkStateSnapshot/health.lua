-- Source: FlinkStateSnapshotStatus in the API of Apache Flink's operator, and its FlinkStateSnapshotController.
local vitals = require("vitals")

local status = obj.status or {}
if not status.state then
  return vitals.waiting()
end
local why = vitals.join("The snapshot is " .. status.state, status.error)
if status.state == "COMPLETED" then
  return vitals.healthy("The snapshot is complete")
elseif status.state == "FAILED" or status.state == "ABANDONED" or (status.failures or 0) >= 3 then
  -- By default a failure is retried without end, and never reaches FAILED.
  local job = why:find("is not running", 1, true) and vitals.get(obj, "spec", "jobReference") or {}
  return vitals.because(vitals.degraded(why), { group = "flink.apache.org", kind = job.kind, name = job.name })
end
return status.state == "IN_PROGRESS" and vitals.expected(why) or vitals.progressing(why)
