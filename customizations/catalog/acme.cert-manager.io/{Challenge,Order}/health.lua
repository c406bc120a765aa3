-- Source: cert-manager's ACME states, and its controller for challenges (pkg/controller/acmechallenges).
local vitals = require("vitals")

local status = obj.status or {}
local state = status.state or ""
local why = vitals.join(state, status.reason)
if state == "valid" then
  return vitals.healthy(why)
elseif state == "invalid" or state == "errored" or state == "expired" then
  return vitals.degraded(why)
elseif obj.kind == "Challenge" and not status.presented and (status.reason or "") ~= "" then
  -- The state stays pending while the solver cannot publish its record or start its pod.
  return vitals.failing({ reason = "PresentError", message = status.reason }, vitals.get(obj, "metadata", "creationTimestamp"))
elseif why ~= "" then
  return vitals.progressing(why)
end
-- Nothing starts until the issuer has an account.
local ref = vitals.get(obj, "spec", "issuerRef") or {}
return vitals.because(vitals.waiting(), { group = "cert-manager.io", kind = ref.kind or "Issuer", name = ref.name })
