-- Source: VirtualMachinePrintableStatus in KubeVirt's API, and its controller (pkg/virt-controller/watch/vm).
local vitals = require("vitals")

local state = vitals.get(obj, "status", "printableStatus") or ""
local failure, ready = vitals.condition(obj, "Failure", "True"), vitals.condition(obj, "Ready")
local why = vitals.join(state, vitals.get(ready, "message"))
local paused = vitals.condition(obj, "Paused", "True")
-- The count is cleared once the guest runs. The state is CrashLoopBackOff only between two attempts.
local failedStarts = vitals.get(obj, "status", "startFailure", "consecutiveFailCount") or 0
local alwaysRuns = vitals.get(obj, "spec", "runStrategy") == "Always" or vitals.get(obj, "spec", "running") == true

local function disks()
  local refs = {}
  for _, volume in ipairs(vitals.get(obj, "spec", "template", "spec", "volumes") or {}) do
    refs[#refs + 1] = volume.dataVolume and { group = "cdi.kubevirt.io", kind = "DataVolume", name = volume.dataVolume.name }
      or volume.persistentVolumeClaim and { group = "", kind = "PersistentVolumeClaim", name = volume.persistentVolumeClaim.claimName }
  end
  return refs
end

if vitals.get(paused, "reason") == "PausedIOError" then
  return { status = "Degraded", reason = paused.reason, message = vitals.explain(paused), severity = "critical" }
elseif failure then
  return vitals.degraded(failure)
elseif state == "ErrorUnschedulable" then
  return vitals.failing(why, vitals.condition(obj, "PodScheduled", "False"), 300)
elseif failedStarts > 0 and (state == "Starting" or state == "CrashLoopBackOff") then
  local message = vitals.join("CrashLoopBackOff", "failed starts in a row", failedStarts)
  return { status = "Degraded", reason = "CrashLoopBackOff", message = message, severity = "critical" }
elseif state == "DataVolumeError" or state == "WaitingForVolumeBinding" then
  return vitals.because((state == "DataVolumeError" and vitals.degraded or vitals.progressing)(why), disks())
elseif state:match("Err") or state:match("BackOff$") then
  return vitals.degraded(why)
elseif state == "Provisioning" then
  -- Its DataVolumes are being filled, and each has a verdict of its own.
  return vitals.expected(state)
elseif state == "Stopped" and alwaysRuns then
  return vitals.progressing("Stopped, and about to start")
elseif state == "Stopped" or state == "Paused" or paused then
  return vitals.suspended(state == "Stopped" and state or "Paused")
elseif state == "Unknown" then
  return vitals.unknown(why)
elseif state ~= "Stopping" and (vitals.get(obj, "status", "ready") == true or vitals.get(ready, "status") == "True") then
  return vitals.healthy(vitals.join("Ready", state))
end
return state == "" and vitals.waiting() or vitals.progressing(why)
