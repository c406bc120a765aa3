-- Source: how Kargo sums up a Stage's conditions in Ready (pkg/controller/stages).
local vitals = require("vitals")

local ready = vitals.condition(obj, "Ready", "False")
local refresh = vitals.get(obj, "metadata", "annotations", "kargo.akuity.io/refresh")
if not ready and refresh and refresh ~= vitals.get(obj, "status", "lastHandledRefresh") then
  return { status = "Progressing", message = "Waiting for the controller to answer the request to refresh", unanswered = true }
elseif not ready then
  return vitals.ready(obj)
end

local reason = ready.reason or ""
local working = {
  Progressing = true, WaitingForHealthCheck = true, WaitingForVerification = true, PendingVerification = true, VerificationPending = true,
}
if vitals.stale(obj, ready) then
  return vitals.waiting()
elseif reason == "ActivePromotion" or reason == "VerificationRunning" then
  return vitals.expected(ready)
elseif working[reason] then
  return vitals.progressing(ready)
elseif reason == "NoFreight" then
  return vitals.suspended(ready)
elseif reason:find("^LastPromotion") or reason:find("^Verification") then
  return vitals.degraded(ready)
end

local issues = table.concat(vitals.get(obj, "status", "health", "issues") or {}, "; ")
local why = issues ~= "" and reason ~= "ReconcileError" and { reason = ready.reason, message = issues } or ready
local applications = {}
for name, namespace in issues:gmatch('Argo CD Application "([^"]+)" in namespace "([^"]+)"') do
  applications[#applications + 1] = { group = "argoproj.io", kind = "Application", namespace = namespace, name = name }
end
return vitals.because(vitals.failing(why, vitals.condition(obj, "Healthy", "False") or ready), reason ~= "ReconcileError" and applications or nil)
