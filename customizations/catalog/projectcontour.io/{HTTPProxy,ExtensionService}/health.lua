-- Source: Contour's DetailedCondition, and the currentStatus field that came before it.
local vitals = require("vitals")

local valid = vitals.condition(obj, "Valid")
local detail = vitals.get(valid, "errors", 1)
if detail and valid.status == "False" and not vitals.stale(obj, valid) then
  -- What it refers to, or the root that includes it, may be applied a moment later.
  local absent = { ServiceUnresolvedReference = true, SecretNotValid = true, IncludeNotFound = true, Orphaned = true }
  local health = absent[detail.reason or ""] and vitals.failing(detail, valid) or vitals.degraded(detail)
  local secret = detail.reason == "SecretNotValid" and vitals.get(obj, "spec", "virtualhost", "tls", "secretName")
  return vitals.because(health, secret and { group = "", kind = "Secret", namespace = secret:match("(.+)/"), name = secret:match("[^/]*$") } or nil)
end

local verdicts = { valid = vitals.healthy, invalid = vitals.degraded, orphaned = vitals.degraded }
local verdict = not valid and verdicts[vitals.get(obj, "status", "currentStatus") or ""]
return verdict and verdict(obj.status.description or obj.status.currentStatus) or vitals.ready(obj, "Valid")
