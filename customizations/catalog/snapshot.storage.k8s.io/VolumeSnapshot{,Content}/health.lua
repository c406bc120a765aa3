-- Source: the readyToUse and error fields of the CSI volume snapshot API.
local vitals = require("vitals")

-- A snapshot repeats the error of its content.
local function content()
  return { group = "snapshot.storage.k8s.io", kind = "VolumeSnapshotContent", name = vitals.get(obj, "status", "boundVolumeSnapshotContentName") }
end

local failure = vitals.get(obj, "status", "error")
local why = vitals.get(failure, "message") or "The snapshot failed"
if why:find("the object has been modified", 1, true) then
  -- The two controllers often collide over a new snapshot, and retry. Each retry resets the error's time.
  return vitals.failing(why, vitals.get(obj, "metadata", "creationTimestamp"))
elseif failure then
  local claim = why:match("the PVC (%S+) is not yet bound")
  return vitals.because(vitals.degraded(why), claim and { group = "", kind = "PersistentVolumeClaim", name = claim } or content())
elseif vitals.get(obj, "status", "readyToUse") == true then
  return vitals.healthy("Ready to use")
elseif vitals.get(obj, "status", "creationTime") then
  -- A driver may take hours to upload a large one.
  return vitals.expected("The snapshot is taken, and not yet ready to use")
end
return vitals.because(vitals.progressing("Waiting for the snapshot to be taken"), content())
