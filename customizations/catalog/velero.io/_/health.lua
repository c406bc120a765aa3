-- Source: the phases in Velero's API types (pkg/apis/velero/v1), and its controllers (pkg/controller).
local vitals = require("vitals")

local status = obj.status or {}
local phase = status.phase or ""
local cause = status.failureReason or vitals.get(status, "validationErrors", 1) or status.message
if type(status.errors) == "table" then
  cause = cause or status.errors[1]
elseif (status.errors or 0) > 0 then
  cause = cause or "errors: " .. status.errors
end
local why = vitals.join(phase, cause)

local function location()
  local name = why:match("BackupStorageLocation (%S+) is in Unavailable") or why:match("BSL (%S+) is unavailable")
    or why:match("location (%S+) is currently in Unavailable")
    or why:find("storage", 1, true) and phase ~= "FailedValidation"
    and (vitals.get(obj, "spec", "storageLocation") or vitals.get(obj, "spec", "backupStorageLocation"))
  return name and { group = "velero.io", kind = "BackupStorageLocation", name = name } or nil
end

-- Velero's objects are in its own namespace.
local function unanswered(health)
  return health and vitals.because(health, { group = "apps", kind = "Deployment", name = "velero" })
end

-- A repository stays Ready while its maintenance fails and it grows without end. The newest run is last.
local runs = status.recentMaintenance or {}
if phase == "Ready" and vitals.get(runs, #runs, "result") == "Failed" then
  return vitals.degraded({ reason = "MaintenanceFailed", message = runs[#runs].message })
end

if phase:match("Failed") or phase:match("^Cancell?ed$") or phase == "Unavailable" or phase == "NotReady"
  or phase == "Processed" and cause then
  return vitals.because(vitals.degraded(why), location())
elseif vitals.get(obj, "spec", "paused") == true then
  return vitals.suspended("The schedule is paused")
elseif phase == "Enabled" then
  -- A backup that is due waits for the last one to end, which can take hours.
  local last = status.lastBackup or vitals.get(obj, "metadata", "creationTimestamp") or ""
  last = (status.lastSkipped or "") > last and status.lastSkipped or last
  return unanswered(vitals.overdue(last, vitals.get(obj, "spec", "schedule"), 6 * 3600)) or vitals.healthy(why)
elseif phase == "Completed" or phase == "Available" or phase == "Ready" or phase == "Processed" then
  -- A location with no frequency of its own goes by a flag of the server's, which may turn validation off.
  return unanswered(vitals.overdue(status.lastValidationTime, vitals.get(obj, "spec", "validationFrequency"))) or vitals.healthy(why)
elseif phase == "Queued" or phase == "InProgress" or phase == "WaitingForPluginOperations" then
  return vitals.expected(why)
elseif phase ~= "" then
  return vitals.progressing(why)
elseif obj.kind ~= "VolumeSnapshotLocation" then
  return unanswered(vitals.waiting())
end
