-- Source: VolumeStatus in longhorn-manager (k8s/pkg/apis/longhorn/v1beta2).
local vitals = require("vitals")

local status = obj.status or {}
local restore = vitals.condition(obj, "Restore")
local unscheduled = vitals.condition(obj, "Scheduled", "False")
local clone = vitals.get(status, "cloneStatus", "state")
local image = vitals.condition(obj, "WaitForBackingImage", "True")
local snapshots = vitals.condition(obj, "TooManySnapshots", "True")

if status.robustness == "faulted" then
  return { status = "Degraded", reason = "Faulted", message = "Faulted: No replica is usable", severity = "critical" }
elseif restore and restore.reason == "RestoreFailure" then
  return vitals.degraded(restore)
elseif clone == "failed" then
  return vitals.degraded(vitals.join("Cloning failed", status.cloneStatus.sourceVolume))
elseif unscheduled then
  return vitals.failing(unscheduled, unscheduled, 300)
elseif status.robustness == "degraded" then
  -- A node that restarts takes its replica away for some minutes.
  return vitals.failing("The volume has too few healthy replicas", status.lastDegradedAt, 300)
elseif snapshots then
  return vitals.degraded(snapshots)
elseif image then
  return vitals.because(vitals.progressing(image), { group = "longhorn.io", kind = "BackingImage", name = vitals.get(obj, "spec", "backingImage") })
elseif clone == "initiated" or status.restoreRequired and not status.isStandby then
  -- Data moves only while it is attached.
  return (status.state == "attached" and vitals.expected or vitals.progressing)("The volume is being filled from its source")
elseif status.state == "detached" then
  -- Robustness is measured only while a volume is attached.
  return vitals.healthy("The volume is detached")
elseif status.state == "attached" and status.robustness == "healthy" then
  return vitals.healthy("The volume is attached, and every replica is healthy")
elseif not status.state or status.state == "" then
  return vitals.waiting()
end
return vitals.progressing(string.format("The volume is %s, and its robustness is %s", status.state, status.robustness or "unknown"))
