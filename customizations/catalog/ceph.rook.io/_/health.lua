-- Source: the phases and health that Rook's operator writes (pkg/operator/ceph), and Ceph's health levels.
local vitals = require("vitals")

local status = obj.status or {}
local store, name = obj.kind == "CephObjectStoreUser" and vitals.get(obj, "spec", "store"), vitals.get(obj, "metadata", "name")
if store and name then
  vitals.makes({ kind = "Secret", name = "rook-ceph-object-user-" .. store .. "-" .. name })
end

local health = vitals.get(status, "ceph", "health")
local warning
if health == "HEALTH_ERR" or health == "HEALTH_WARN" then
  local why = health
  for check, detail in pairs(status.ceph.details or {}) do
    why = why .. "; " .. vitals.join(check, vitals.get(detail, "message"))
  end
  -- Ceph warns whenever a daemon restarts.
  warning = health == "HEALTH_ERR" and vitals.degraded(why) or vitals.failing(why, status.ceph.lastChanged)
  -- With any of these, clients cannot read or write some of their data.
  local checks = status.ceph.details or {}
  warning.severity = (checks.PG_AVAILABILITY or checks.OSD_FULL or checks.MDS_ALL_DOWN) and "critical"
  if health == "HEALTH_ERR" then
    return warning
  end
end

local phase = status.phase or status.state
local why = vitals.join(status.state == "Error" and status.state or phase or health, status.message)
if status.state == "Error" or phase and phase:match("Fail") then
  return vitals.degraded(why)
elseif warning then
  return warning
elseif vitals.get(status, "mirroringStatus", "summary", "health") == "ERROR" then
  return vitals.degraded({ reason = "MirroringFailed", message = status.mirroringStatus.details or "its health is ERROR" })
elseif not (phase or health) then
  -- The COSI driver is the one kind that has no status.
  return obj.kind ~= "CephCOSIDriver" and vitals.waiting() or nil
elseif vitals.stale(obj) then
  return vitals.waiting()
elseif phase and phase ~= "Ready" and phase ~= "Connected" and phase ~= "Created" and phase ~= "Reconciled" then
  return vitals.progressing(why)
elseif obj.kind == "CephCluster" and health ~= "HEALTH_OK" then
  return vitals.progressing(vitals.join("Waiting for Ceph to report its health", health))
end

-- Ceph's health is only as new as the operator's last look at it.
local check = vitals.get(obj, "spec", "healthCheck", "daemonHealth", "status") or {}
return not check.disabled and vitals.overdue(vitals.get(status, "ceph", "lastChecked"), check.interval or 60, 3600) or vitals.healthy(why)
